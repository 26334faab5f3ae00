"""Why a row of `regressions` cannot be trusted, and what to know even if it can."""

from shieldmart.reading.formats import exact
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.reasons import bars, recommendations

OBSTACLES = {
    "no_such_reference": "no run, and no DATASET@VERSION with scores, has this name",
    "is_current": "that is the current version, so there is nothing to compare it with",
    "no_budget": (
        "the thresholds to test depend on your budget. Record them with `ship`, or give --max-missed, "
        "--max-false-blocks and --max-escalated, as flags or in settings.yml"
    ),
    "no_scores": "the current version has no scores of this judge",
    "no_rules": "the thresholds are for several rules, and the current version has one score. Try --refit",
    "other_scale": "thresholds cannot be carried to or from plain scores on another scale. Try --refit",
    "no_other_run": "the experiment has no other run to compare it with",
}
DOUBTS = {
    "left_out": "corrupt records were left out, see data_quality",
    "unanswered": "{later[unanswered]:,} of {later[items]:,} {items} are unanswered",
    "unreached": "{later[unreached]:,} of {later[items]:,} items are not represented by any label",
    "unreached_before": (
        "{earlier[unreached]:,} of {earlier[items]:,} earlier items are not represented by any label"
    ),
    "mixed_models": "the run mixes several models of the judge",
    "unlike_runs": "the two runs differ in {aspects}",
    "load": "it sends more to a person than the budget allows",
    "no_figure": bars.DOUBTS["no_figure"],
    "too_few_units": bars.DOUBTS["too_few_units"],
    "no_margin": "the earlier run had no violations to take a default margin from, so give --margin",
}


def worded(marts: Marts) -> list[Row]:
    rows = marts.select("regressions", "figure_of, metric desc")
    return [row | {"reason": _reason(marts, row), "caveat": caveat(row)} for row in rows]


def _reason(marts: Marts, row: Row) -> str | None:
    earlier = marts.one("recommendations", series_key=row["reference_series_key"])
    later = marts.one("recommendations", series_key=row["series_key"])
    if row["obstacle"] == "no_pair":
        return f"no thresholds can be chosen for it, since {recommendations.reason(earlier)}"
    if row["obstacle"] == "no_refit":
        return f"no thresholds can be chosen for the current version, since {recommendations.reason(later)}"
    if row["obstacle"]:
        return OBSTACLES.get(row["obstacle"]) or f"in the current version, {recommendations.reason(later)}"
    words = {
        "earlier": earlier,
        "later": later,
        "items": "steps" if row["kind"] == "runs" else "items",
        "aspects": (row["unlike_in"] or "").replace("_", " ").replace(", ", " and "),
        "unit": row["unit"],
    }
    return row["doubts"] and "; ".join(DOUBTS[doubt].format(**words) for doubt in row["doubts"].split(", "))


def tested(row: Row) -> str | None:
    """The thresholds at which the current version is compared. A run has its own."""
    if row["kind"] != "predictions":
        return None
    pair = "thresholds" if row["t_allow"] is None else f"pair {exact(row['t_allow'])}/{exact(row['t_block'])}"
    return f"its own {pair}" if row["is_refit"] else f"the {'shipped ' * bool(row['policy_key'])}{pair}"


def caveat(row: Row) -> str | None:
    notes = {"estimated from partial labels": row["is_estimated"], "a simulated judge": row["is_simulated"]}
    return "; ".join(words for words, applies in notes.items() if applies) or None
