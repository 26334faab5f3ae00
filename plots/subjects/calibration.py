"""Whether a judge's probabilities can be trusted."""

from collections.abc import Iterator

from shieldmart.plots import reliability
from shieldmart.plots.charts import Chart, file_stem
from shieldmart.plots.columns import JUDGE
from shieldmart.plots.sections import Finding, Section, Topic, how_sure
from shieldmart.plots.subjects import evidence
from shieldmart.plots.subjects.decisions import advice_on
from shieldmart.plots.subjects.episodes import judged_by
from shieldmart.plots.subjects.predictions import baseline_name
from shieldmart.plots.tables import Column, Table, rare_counts, varies, where
from shieldmart.reading import formats
from shieldmart.reading.formats import COUNT, PERCENT, SCORE
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.words import counted, named


def trust(topic: Topic) -> Section:
    judges = topic.marts.select("calibration_summary", "brier nulls last, judge", **topic.series)
    if advice := advice_on(topic):
        judges = sorted(judges, key=lambda row: row["judge"] != advice.best["judge"])
    is_plain = advice and advice.best["scale"] == "score"
    doubts = evidence.doubts(topic, "max_ece")
    return Section(
        "How well does the judge rank?" if is_plain else "Can the judge's probabilities be trusted?",
        is_simulated=any(row["is_simulated"] for row in judges),
        findings=[finding for row in judges[:1] if row["n"] for finding in _findings(topic, row)],
        warnings=[*doubts, *_warnings(topic, judges, is_doubted=bool(doubts))],
        charts=list(_diagram(topic)),
        tables=_tables(topic),
    )


def _findings(topic: Topic, row: Row) -> Iterator[Finding]:
    """For the best judge. The tables have them all."""
    judge, column = named(row["judge"]), reliability.ece_column(row)
    if row[column] is not None:
        gap = f"Its probabilities are off by {formats.points(row[column])} on average."
        labels = counted(row["n"] - row["model_labelled"], "label")
        caveat = f"This is an estimate from {labels}." if row["is_partly_labelled"] else ""
        detail = f"{gap} {how_sure(row, column, SCORE)}"
        yield Finding(f"Calibration error (ECE) of {judge}", SCORE(row[column]), detail, caveat=caveat)
    ranking = topic.marts.one("judge_quality", **topic.series, judge=row["judge"])
    if ranking.get("auroc_ci_low") is not None:
        chance = (
            f"It scores a violation as riskier than a clean item {PERCENT(ranking['auroc'])} of the time."
        )
        detail = f"{chance} {how_sure(ranking, 'auroc', SCORE)}"
        yield Finding(f"Ranking (AUROC) of {judge}", SCORE(ranking["auroc"]), detail)


def _judge(row: Row) -> str:
    return formats.judge(row["judge"], row["is_simulated"])


def _warnings(topic: Topic, judges: list[Row], is_doubted: bool) -> Iterator[str]:
    for row in judges:
        if topic.is_experiment and row["unanswered"]:
            checks = counted(row["unanswered"], "check")
            yield f"The judge left {checks} unanswered. Calibration does not count them."
        if row["weighted_ece"] is not None and row["weighted_ece_ci_high"] is None and not is_doubted:
            yield f"Do not rely on the ECE of {row['judge']} in {topic.name}: too few labels."
        if row["model_labelled"]:
            yield (
                f"In {named(topic.name)}, {row['model_labelled']:,} of {row['n']:,} labelled checks of "
                f"{row['judge']} are model-labelled. They count in calibration, but in no rate or threshold."
            )


def _diagram(topic: Topic) -> Iterator[Chart]:
    """By rule or group for one judge, and else by judge."""
    if not (rows := reliability.scored_series(topic.marts, **topic.scope)):
        return
    judges = [row for row in rows if row["rule_group"] == ALL_RULES]
    groups = [(row["rule_text"] or row["rule_group"], row) for row in rows[1:]]
    rivals = [(f"{_judge(row)}, n = {row['n']:,}", row) for row in judges]
    name, title = file_stem("predictions", topic.name), f"Calibration: {topic.name}"
    size = f"{counted(len(judges), 'judge')} on {counted(rows[0]['checks'], 'row')}."
    if topic.is_experiment:
        subtitle = f"{judged_by(topic.marts)} {counted(rows[0]['n'], 'labelled check')}."
        curves = groups if len(groups) == 1 else [("All rules", rows[0]), *groups]
        yield reliability.diagram("calibration", "Calibration of the judge", subtitle, curves, is_pooled=True)
    elif topic.name == baseline_name(topic.marts):
        subtitle = f"{size} The sample is even over rules and labels, so ECE is not that of the runs."
        yield reliability.diagram("baseline", "Judges on the same checks", subtitle, rivals, is_pooled=False)
    elif len(judges) == 1:
        subtitle = f"Judge: {_judge(rows[0])}. {counted(rows[0]['n'], 'labelled row')}."
        yield reliability.diagram(name, title, subtitle, [("All rows", rows[0]), *groups], is_pooled=True)
    else:
        yield reliability.diagram(name, title, size, rivals, is_pooled=False)


def _tables(topic: Topic) -> list[Table]:
    series = [Column("Rule" if topic.is_experiment else "Group", "rule_group"), JUDGE]
    order = f"rule_group != '{ALL_RULES}', rule_group, judge"
    return [
        Table(
            "Calibration",
            "Only the estimated ECE allows for the checks that have no label.",
            "calibration_summary",
            where("n > 0", **topic.scope),
            order,
            [
                *series,
                Column("Labelled", "n", COUNT),
                Column("ECE", "ece", SCORE, has_interval=True),
                Column("ECE of all checks, estimated", "weighted_ece", SCORE, has_interval=True),
                Column("Largest gap", "mce", SCORE),
                Column("Brier", "brier", SCORE, has_interval=True),
                Column("Brier skill", "brier_skill", SCORE),
                Column("Log loss", "log_loss", SCORE),
            ],
        ),
        Table(
            "The checks behind the calibration",
            "A check is one question to the judge.",
            "calibration_summary",
            where(**topic.scope),
            order,
            [
                *series,
                Column("Rule text", "rule_text", absent=""),
                Column("Checks", "checks", COUNT),
                Column("Labelled as violations", "positives", COUNT),
                *rare_counts(
                    unanswered="Unanswered", unlabelled="Unlabelled", model_labelled="Model-labelled"
                ),
                Column("Labels from", "label_source", shown_if=varies),
            ],
        ),
        Table(
            "How well each judge ranks",
            "Recalibrating can remove the miscalibration from the Brier score, but cannot add discrimination."
            + " This table uses each proposed action's highest score. The tables above use every check."
            * topic.is_experiment,
            "judge_quality",
            where("auroc is not null", **topic.series),
            "auroc desc, judge",
            [
                Column("Judge", "judge"),
                Column("Estimated from partial labels", "is_estimated", shown_if=any),
                Column("AUROC", "auroc", SCORE, has_interval=True),
                Column("Average precision", "average_precision", SCORE),
                Column("Brier", "brier", SCORE),
                Column("Miscalibration", "miscalibration", SCORE),
                Column("Discrimination", "discrimination", SCORE),
                Column("Brier once recalibrated", "recalibrated_brier", SCORE),
            ],
        ),
    ]


def document(marts: Marts) -> Row:
    return {"calibration": reliability.document(marts, **marts.pool)}
