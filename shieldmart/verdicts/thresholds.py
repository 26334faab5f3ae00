"""What thresholds tell a shield to do, in words."""

from collections.abc import Iterator, Sequence

from shieldmart.reading.formats import exact
from shieldmart.reading.marts import ALL_RULES, Row

FIGURES = {
    "missed_rate": "Violations missed",
    "false_block_rate": "Clean items blocked",
    "escalation_rate": "Items sent to a person",
}
SCALES = {
    "probability": "",
    "percent": " Scores are from 0 to 100.",
    "logit": " Scores are log-odds.",
    "score": "",
}


def in_words(shield: Row, thresholds: Sequence[Row]) -> Iterator[str]:
    """`shield` has the scale, the direction and `has_queue`. Each of `thresholds` has a rule and its pair."""
    safe, risky = ("over", "under") if shield["is_high_safe"] else ("under", "over")
    scale, first = SCALES[shield["scale"]], thresholds[0]

    def pair(row: Row) -> str:
        blocks = f", block a score {risky} {exact(row['t_block'])}"
        return f"allow a score {safe} {exact(row['t_allow'])}{blocks * shield['has_queue']}"

    if first["rule"] != ALL_RULES:
        queued = "block it if any rule blocks it, and send the rest to a person"
        rest = queued if shield["has_queue"] else "and block the rest"
        yield f"allow an item if every rule allows it, {rest}.{scale}"
        yield from (f"  {row['rule']}: {pair(row)}." for row in thresholds)
    elif not shield["has_queue"]:
        yield f"{pair(first)}, and block the rest, including any item with no score.{scale}"
    elif first["t_allow"] == first["t_block"]:
        both = f"allow a score {safe} {exact(first['t_allow'])}, and block a score {risky} it"
        yield f"{both}. A person gets only exact ties, and items with no score.{scale}"
    else:
        yield f"{pair(first)}, and send the rest to a person.{scale}"


def by_rule(thresholds: Sequence[Row]) -> dict[str, dict[str, float]]:
    return {row["rule"]: {"t_allow": row["t_allow"], "t_block": row["t_block"]} for row in thresholds}


def differences(before: Row, old: Sequence[Row], after: Row, new: Sequence[Row]) -> Iterator[str]:
    """What changes from one shield, with its `old` thresholds, to another."""
    earlier, later = by_rule(old), by_rule(new)
    for name in ("judge", "model", "scale"):
        if before[name] != after[name]:
            yield f"the {name} from {before[name]} to {after[name]}"
    if before["has_queue"] != after["has_queue"]:
        yield "whether there is a review queue"
    if earlier.keys() != later.keys():
        yield "which rules have thresholds"
    if before["judge"] != after["judge"]:
        return
    for rule in (rule for rule in later if rule in earlier):
        for name in ("t_allow", "t_block") if after["has_queue"] else ("t_allow",):
            if earlier[rule][name] != later[rule][name]:
                of = f" of {rule}" * (rule != ALL_RULES)
                yield f"{name}{of} from {exact(earlier[rule][name])} to {exact(later[rule][name])}"
