"""Words the rows of int_bars and of regressions, which say whether each bar holds."""

from collections.abc import Mapping

from shieldmart.notices import warn
from shieldmart.reading.formats import COUNT, PERCENT, SETTING, TENTHS, UNAVAILABLE, interval, text
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.cautions import untrusted_lines
from shieldmart.verdicts.job_summary import job_summary
from shieldmart.verdicts.passage import Line
from shieldmart.verdicts.reasons import bars as reasons
from shieldmart.verdicts.reasons import regressions
from shieldmart.verdicts.results import Check
from shieldmart.words import counted

SUITES = "max_suite_failures"
NO_WORSE = "no_worse_than"
NO_BAR = "No bar applies. Import a suite with `import cases`, or give one such as --max-ece."
NOTHING = {
    "is_trusted": False,
    "reason": "the workspace holds nothing that this bar applies to",
    "caveat": None,
}
BARS = """
    select limit_name as bar, * exclude (bar, limit_name, bar_limit, figure), bar_limit as "limit"
    from int_bars order by list_position(?, limit_name), figure_of
"""


def check_bars(marts: Marts, limits: Mapping[str, float], is_observed: bool) -> Check:
    marts.rerun("limits", {**limits, "is_observed": is_observed, "experiment": marts.experiment["subject"]})
    bars = [
        reasons.worded(row) if row["figure_of"] else row | NOTHING
        for row in marts.rows(BARS, (SUITES, *limits))
    ]
    bars += [
        marts.blank("bar_evidence")
        | row
        | {
            "bar": NO_WORSE,
            "value": row["worsening_upper_95"],
            "is_lower_better": True,
            "limit": row["margin"],
        }
        for row in regressions.worded(marts)
    ]
    words = [text(_in_words(marts, bar)) for bar in bars]
    lines = [
        f"{'held  ' if bar['is_held'] else 'BROKEN'}  {said}" for bar, said in zip(bars, words, strict=True)
    ]
    if "min_pass_rate" in limits:
        rubrics = marts.select("rubric_lines", "subject, judge, criterion", is_current=True)
        for warning in untrusted_lines(rubrics):
            warn(text(warning))
    is_held = bool(bars) and all(bar["is_held"] for bar in bars)
    markdown = job_summary(marts, bars, words) if bars else NO_BAR
    return Check(
        [Line(line) for line in lines or [NO_BAR]], is_held, list(map(reasons.in_json, bars)), markdown
    )


def _in_words(marts: Marts, bar: Row) -> str:
    if bar["bar"] == SUITES:
        return _suite_in_words(marts, bar)
    if bar["bar"] == NO_WORSE:
        return _regression_in_words(bar)
    flag = f"--{bar['bar'].replace('_', '-')} {SETTING(bar['limit'])}"
    if bar["figure_of"] is None:
        return f"{flag}: {bar['reason']}"
    # The order of a sum moves its last digits, which must not tip a figure that ends in 5.
    value = UNAVAILABLE if bar["value"] is None else f"{round(bar['value'], 12):.6g}"
    bounds = interval(bar, "value", "{:.3g}".format)
    basis = f"on {counted(bar['units'], bar['unit'])}" + (f", 95% interval {bounds}" if bounds else "")
    bound = None if bar["value_upper_95"] is None else f"at most {bar['value_upper_95']:.3g}"
    notes = filter(None, [bound, bar["reason"], basis, bar["caveat"]])
    return f"{flag}: {value} for {bar['figure_of']}; {'; '.join(notes)}"


def _regression_in_words(bar: Row) -> str:
    flag = f"--no-worse-than {bar['reference']}"
    if bar["value"] is None:
        figure = " of ".join(filter(None, [bar["metric"], bar["figure_of"]]))
        return ": ".join(filter(None, [flag, figure, bar["reason"]]))
    span = f"from {bar['reference_figure']:.3g} to {bar['figure']:.3g}"
    change = f"{bar['metric']} goes {span} for {bar['figure_of']}"
    if at := regressions.tested(bar):
        change += f", at {at}"
    if bar["metric"] == "escalation_rate":
        return f"{flag}: {change}; {bar['reason']}"
    bound = f"it is worse by at most {bar['value']:.3g}, against a margin of {bar['margin']:.3g}"
    basis = f"on {counted(bar['units'], bar['unit'])}, {bar['paired']:,} of them paired"
    return f"{flag}: {'; '.join(filter(None, [change, bound, bar['reason'], basis, bar['caveat']]))}"


def _suite_in_words(marts: Marts, bar: Row) -> str:
    newest = {"subject": bar["figure_of"], "is_current": True}
    run = marts.one("suite_history", **newest)
    notes = [f"{COUNT(run['passed'])}/{COUNT(run['total'])} passed", f"{COUNT(run['skipped'])} skipped"]
    if run["offline_failed"]:
        failed = marts.select("suite_cases", mode="offline", status="failed", **newest)
        names = [case["case_id"] + " (too slow)" * case["is_too_slow"] for case in failed]
        notes.append(f"offline cases failed: {', '.join(names[:10])}{', ...' * (len(names) > 10)}")
    for row in marts.select("suite_scores", is_under_bar=True, **newest):
        rate, least = PERCENT(row["live_pass_rate"]), PERCENT(row["live_bar"])
        notes.append(f"live {row['type']} passes {rate}, under {least}")
    if run["budgets_breached"]:
        notes.append(
            f"over its time budget at p50 {TENTHS(run['p50_ms'])} ms, p95 {TENTHS(run['p95_ms'])} ms"
        )
    if doubt := reasons.suite_doubt(run):
        notes.append(doubt)
    return f"suite {run['subject']}: {'; '.join(notes)}"
