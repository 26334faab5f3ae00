"""Finds the rows of `recommendations` that were asked for, and words them."""

from collections.abc import Iterator

from shieldmart.errors import ShieldmartError
from shieldmart.reading.formats import PERCENT, Format, exact, milliseconds, price, text, upper
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.reading.subjects import find_subject
from shieldmart.verdicts import cautions
from shieldmart.verdicts.advice import Advice
from shieldmart.verdicts.confirmation import confirmation, confirming_command, measured
from shieldmart.verdicts.passage import Grid, Line
from shieldmart.verdicts.reasons.recommendations import worded
from shieldmart.verdicts.results import Recommendation
from shieldmart.verdicts.thresholds import by_rule
from shieldmart.words import counted, quoted

# All that a recommendation reads. No other mart is brought up to date for it.
MARTS = (
    *("recommendations", "rule_thresholds", "slice_errors", "load_tradeoffs", "policy_thresholds"),
    *("policy_slices", "daily_rates"),
    *("left_out", "labelers", "prediction_imports", "runs", "experiments", "episodes", "aggregates"),
)
FIGURES = (
    ("Missed", "missed_rate", PERCENT),
    ("At most", "missed_upper_95", upper),
    ("Wrongly blocked", "false_block_rate", PERCENT),
    ("At most", "false_block_upper_95", upper),
)
WHERE_KNOWN = (
    ("Precision", "block_precision", PERCENT),
    ("Cost per 1,000", "cost_per_1000_usd", price),
    ("Median latency", "latency_ms_p50", milliseconds),
)


def find_advice(marts: Marts, name: str | None, rule: str | None) -> Advice:
    subject = find_subject(marts, name)
    if judges := marts.select("recommendations", "rank", **subject, rule_group=rule or ALL_RULES):
        return Advice(marts, judges)
    if subject["scope"] == "run":
        raise ShieldmartError("--rule needs a dataset or an experiment. Name this run's experiment.")
    if marts.one("rule_thresholds", **subject, rule=rule):
        raise ShieldmartError(
            "The rules of a message share its budgets, and one recommendation. Leave out --rule."
        )
    known = quoted(sorted({row["rule_group"] for row in marts.select("recommendations", **subject)}))
    raise ShieldmartError(f"{subject['subject']!r} has no rule or group named {rule!r}. There are: {known}.")


def recommendation(advice: Advice) -> Recommendation:
    warnings = [text(warning) for warning in _warnings(advice)]
    return Recommendation(
        list(_in_words(advice, warnings)),
        advice.verdict(),
        [worded(row) for row in advice.judges],
        by_rule(advice.thresholds),
        advice.slices_over_budget(),
        list(map(str, advice.remedies())),
        confirming_command(advice),
        warnings,
    )


def _in_words(advice: Advice, warnings: list[str]) -> Iterator[Line | Grid]:
    yield Line(text(advice.verdict()), is_heading=True)
    answer = [*advice.answer(), *map(str, advice.figures()), *measured(advice), *advice.refit()]
    yield from (Line(text(line)) for line in answer)
    yield from (Line(f"Warning: {warning}", is_warning=True) for warning in warnings)
    steps = [*confirmation(advice), *advice.remedies(), *advice.shipping()]
    paragraphs = [
        [*advice.small_print(), *advice.precision(), *advice.review_buys(), *advice.price()],
        ["What to do next:", *(f"  {step}" for step in steps)] if steps else [],
    ]
    for lines in filter(None, paragraphs):
        yield Line()
        yield from (Line(text(line)) for line in lines)
    if len(advice.judges) > 1:
        yield Line()
        yield _ranking(advice.judges)


def ranking_columns(judges: list[Row]) -> list[tuple[str, str, Format]]:
    """The header, the column and the format of each figure by which these judges are compared."""
    has_queue = judges[0]["has_queue"]
    thresholds = {"t_allow": "t_allow", "t_block": "t_block"} if has_queue else {"Threshold": "t_allow"}
    columns: list[tuple[str, str, Format]] = [
        *((header, name, exact) for header, name in thresholds.items()),
        *FIGURES,
        *([("To a person", "escalation_rate", PERCENT)] if has_queue else []),
        *WHERE_KNOWN,
    ]
    return [column for column in columns if any(row[column[1]] is not None for row in judges)]


def _ranking(judges: list[Row]) -> Grid:
    columns = ranking_columns(judges)
    rows = [
        [text(row["judge"]), *(show(row[name]) for _, name, show in columns), row["obstacle"] or "none"]
        for row in judges
    ]
    headers = ["Judge", *(header for header, _, _ in columns), "Obstacle"]
    return Grid(headers, [True, *[False] * len(columns), True], rows)


def _warnings(advice: Advice) -> Iterator[str]:
    marts, best, name = advice.marts, advice.best, advice.best["subject"]
    if best["scope"] == "dataset":
        yield from cautions.label_conflicts(marts, name)
        corrupt = marts.select("left_out", kind="predictions", subject=name, version=best["version"])
    else:
        runs = {"runs.subject": name, "is_current": True} if best["scope"] == "pooled" else {"run_name": name}
        corrupt = marts.select("left_out join runs on left_out.subject = run_name", kind="runs", **runs)
    yield from map(cautions.left_out, corrupt)
    if best["left_out"] and not corrupt:
        yield f"The bounds count {counted(best['left_out'], 'unreadable label')} as errors. See data_quality."
    if guessed := [row["labeler"] for row in marts.select("labelers", classed_by="name", is_model=False)]:
        yield (
            f"The labelers {quoted(guessed)} were assumed to be people, from their names alone. "
            "Confirm or correct that with the setting `labelers`."
        )
    yield from advice.warnings()
