"""Judges' probabilities for single items, and the baseline that compares judges on a run's checks."""

from collections.abc import Iterator

from plots import formats, reliability
from plots.columns import CALIBRATION, DATASET, WEIGHTED_ECE
from plots.documents import pick, whole
from plots.drawing import Drawing, file_stem
from plots.formats import COUNT, DOLLARS, SCORE, TENTHS, counted
from plots.marts import ALL_RULES, Marts, Row
from plots.subject import Finding, Subject
from plots.subjects.calibration import ece_finding
from plots.tables import Column, Table

JUDGE = Column("Judge", "judge")
SERIES = (Column("Dataset", "scope_name"), JUDGE)
USAGE = "answered failed latency_ms_p50 latency_ms_p95 input_tokens output_tokens cost_usd"


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
            "Calibration by judge",
            "ECE is the mean gap between a stated probability and how often it came true.",
            "calibration_summary",
            "scope = 'dataset' and is_current and rule_group = '(all)' and n > 0 and not is_partly_labelled",
            "scope_name, judge",
            [*SERIES, *CALIBRATION[:5]],
            on_console=True,
        ),
        Table(
            "Calibration in detail",
            "A Brier skill of 0 is no better than always saying the base rate. Only the estimate allows for "
            "rows that have no label.",
            "calibration_summary",
            "scope = 'dataset' and is_current",
            "scope_name, rule_group != '(all)', rule_group, judge",
            [*SERIES, Column("Group", "rule_group"), *CALIBRATION, WEIGHTED_ECE],
        ),
        Table(
            "Judge against judge",
            "A minus B, on the labelled rows that both answered, with no weights. A lower Brier score is "
            "better, and a higher AUROC.",
            "judge_comparison",
            "is_current",
            "dataset, judge_a, judge_b",
            [
                DATASET,
                Column("A", "judge_a"),
                Column("B", "judge_b"),
                Column("Rows", "n", COUNT),
                Column("Brier difference", "brier_difference", SCORE, has_interval=True),
                Column("Accuracy difference", "accuracy_difference", SCORE, has_interval=True),
                Column("AUROC difference", "auroc_difference", SCORE, has_interval=True),
            ],
            on_console=True,
        ),
        Table(
            "What the baseline models took",
            "A model has a cost once settings.yml gives its price.",
            "judge_usage",
            "is_current and role = 'challenger'",
            "judge",
            [
                JUDGE,
                Column("Answered", "answered", COUNT),
                Column("Failed", "failed", COUNT),
                Column("Median ms", "latency_ms_p50", TENTHS),
                Column("p95 ms", "latency_ms_p95", TENTHS),
                Column("Cost", "cost_usd", DOLLARS),
            ],
            on_console=True,
        ),
    ]


def diagrams(marts: Marts) -> Iterator[Drawing]:
    baseline = marts.one("judge_usage", role="challenger", is_current=True).get("dataset")
    for dataset in marts.select("datasets", kind="predictions", is_current=True):
        name = dataset["dataset"]
        stem, title = file_stem("predictions", name), f"Calibration: {name}"
        rows = reliability.scored_series(marts, scope="dataset", scope_name=name, is_current=True)
        judges = [row for row in rows if row["rule_group"] == ALL_RULES]
        if len(judges) == 1 and name != baseline:
            subtitle = f"Judge: {_judge(judges[0])}. {counted(judges[0]['n'], 'labelled row')}."
            yield Drawing(stem, reliability.by_group, title, subtitle, rows, "All rows")
        elif judges:
            curves = [(f"{_judge(row)}, n = {row['n']:,}", row) for row in judges]
            subtitle = f"{counted(len(judges), 'judge')} on {counted(judges[0]['checks'], 'row')}."
            if name == baseline:
                stem, title = "baseline", "Judges on the same checks"
                subtitle += " The sample is even over rules and labels, so ECE is not that of the runs."
            yield Drawing(stem, reliability.diagram, title, subtitle, curves)


def _judge(row: Row) -> str:
    return formats.judge(row["judge"], row["is_simulated"])


def document(marts: Marts) -> Row:
    return {"baseline": _baseline(marts), "predictions": _predictions(marts)}


def _judged(marts: Marts, usage: Row) -> Row:
    series = {"scope_name": usage["dataset"], "version": usage["version"], "judge": usage["judge"]}
    return reliability.document(marts, "by_group", scope="dataset", **series)


def _baseline(marts: Marts) -> Row | None:
    logged = marts.one("judge_usage", role="logged", is_current=True)
    if not logged:
        return None
    series = {
        "scope": "dataset",
        "scope_name": logged["dataset"],
        "judge": logged["judge"],
        "is_current": True,
    }
    groups = marts.select("calibration_summary", "rule_group", **series)
    challengers = marts.select("judge_usage", role="challenger", is_current=True)
    return {
        "checks": logged["answered"],
        "strata": {
            row["rule_group"]: {"violation": row["positives"], "ok": row["negatives"]}
            for row in groups
            if row["rule_group"] != ALL_RULES
        },
        "jev": {"model": logged["judge"], **_judged(marts, logged)},
        "models": {row["judge"]: pick(row, USAGE) | _judged(marts, row) for row in challengers},
    }


def _predictions(marts: Marts) -> Row:
    datasets: Row = {}
    for row in marts.select("judge_usage", is_current=True):
        if row["dataset"] not in datasets:
            comparisons = marts.select("judge_comparison", dataset=row["dataset"], is_current=True)
            versus = whole(comparisons, "dataset", "version", "observed_at")
            datasets[row["dataset"]] = pick(row, "version observed_at") | {
                "judges": {},
                "comparisons": versus,
            }
        datasets[row["dataset"]]["judges"][row["judge"]] = _judged(marts, row)
    return datasets


def findings(marts: Marts) -> Iterator[Finding]:
    for row in marts.select("calibration_summary", scope="dataset", rule_group=ALL_RULES, is_current=True):
        yield ece_finding(f"Calibration error (ECE) of {row['judge']} on {row['scope_name']}", row)


def warnings(marts: Marts, **equal: str) -> Iterator[str]:
    for row in marts.select("prediction_imports", is_current=True, **equal):
        if row["doubtful_labels"]:
            meaning = "violations" if row["is_high_safe"] else "clean"
            yield (
                f"In {row['dataset']}, the labels {row['doubtful_labels']} were all taken as {meaning}. "
                "If one means that the truth is not known, import again and name the others with --negative."
            )


SUBJECT = Subject("Predictions", tables, document, [diagrams], findings, warnings)
