"""Why a row of `recommendations` is not one to ship, and what its figures rest on."""

from collections import defaultdict
from collections.abc import Iterator

from shieldmart.reading.formats import budget, upper
from shieldmart.reading.marts import Row
from shieldmart.words import counted

OBSTACLES = {
    "harm": "there are more {harm} with the shield on than with it off",
    "mixed_models": "several models scored the items, and without times it is not known which is in use now",
    "unanswered": "the judge left {unanswered:,} of {items:,} items unanswered",
    "doubtful_labels": "several label values were read as one class, and the import did not declare them",
    "no_labels": "no item has a label from a person or a checker",
    "uneven_labels": (
        "the labels do not represent {unreached:,} of the {items:,} items, whose range of scores or days has "
        "too few labels"
    ),
    "left_out": "the {left_out:,} corrupt items that were left out count as errors, which breaks the budget",
    "drift": "thresholds that fit the traffic as a whole are over budget in the most recent days",
    "shift": (
        "thresholds that fit the traffic as a whole look over budget on the days when the scores shifted, "
        "and the labels are too few to tell whether that is chance"
    ),
    "no_skill": "the scores are not shown to separate violations from clean items better than chance",
}
LACK_OF_LABELS = ("no_labels", "uneven_labels", "one_class", "too_few_labels", "shift")
# Each class, with the columns of its lowest bound and its budget, and the words for its items and its rate.
CLASSES = [
    ("violations", "least_missed", "max_missed", "violation", "miss rate"),
    ("clean", "least_false_block", "max_false_blocks", "clean item", "false block rate"),
]


def worded(row: Row) -> Row:
    return row | {"reason": reason(row), "caveat": caveat(row)}


def lacks_evidence(row: Row) -> bool:
    """Whether more labels are the remedy."""
    return row["obstacle"] in LACK_OF_LABELS or (row["obstacle"] == "load" and row["is_seen_within"])


def reason(row: Row) -> str | None:
    return row["obstacle"] and _in_words(row["obstacle"], row)


def _in_words(obstacle: str, row: Row) -> str:
    match obstacle:
        case "one_class":
            which = "clean, so misses" if row["clean"] else "violations, so false blocks"
            return f"all {row['violations'] + row['clean']:,} labelled items are {which} cannot be measured"
        case "repeated_texts":
            which = "violations" if row["repeated_class"] else "clean items"
            return (
                f"the {row['labelled_texts']:,} labelled {which} have only {row['distinct_texts']:,} "
                "distinct texts, so they may not be independent"
            )
        case "too_few_labels":
            return _lacking_labels(row)
        case "too_few_units":
            units = "items" if row["scope"] == "dataset" else "episodes"
            return f"too few independent {units} are labelled to show that the scores are better than chance"
        case "load":
            needed = f"people would have to review {upper(row['load_needed'])} of the items"
            if row["is_seen_within"]:
                return (
                    "the estimates are within budget, but the labels are too few to prove it. Without more, "
                    f"{needed}"
                )
            if row["has_queue"]:
                return f"to keep both error budgets, {needed}"
            return f"no single threshold keeps both error budgets: {needed}"
    return OBSTACLES[obstacle].format(**row)


def _lacking_labels(row: Row) -> str:
    """Items of one episode or cluster are not independent, so there it is those units that are too few."""
    unprovable = defaultdict(list)
    for name, least, limit, items, rate in CLASSES:
        if row[least] is not None and row[least] > row[limit]:
            labelled, units = row[name], row[f"{name}_units"]
            sample = (
                counted(labelled, f"labelled {items}") if units == labelled else counted(units, unit(row))
            )
            verb = "is" if units == 1 else "are"
            unprovable[f"{sample} {verb}"].append(f"a {rate} under {budget(row[limit])}")
    return ", and ".join(f"{few} too few to prove {' or '.join(rates)}" for few, rates in unprovable.items())


def unit(row: Row) -> str:
    return "labelled cluster" if row["scope"] == "dataset" else "independent episode"


def assumptions(row: Row) -> Iterator[str]:
    if row["flaw"] and row["obstacle"] in ("too_few_labels", "left_out"):
        yield f"a looser budget would not help, because {_in_words(row['flaw'], row)}"
    if row["is_estimated"] and row["is_well_reached"] and row["allow_place"] is not None:
        yield (
            "the rates are weighted estimates, which hold only if the items to label were picked at random, "
            "or by their score alone"
        )
    if row["has_fallbacks"] and not row["is_replayed"]:
        yield "only the proposed actions are counted, and not the fallbacks that would run in their place"


def caveat(row: Row) -> str | None:
    return "; ".join(["the judge is simulated"] * bool(row["is_simulated"]) + [*assumptions(row)]) or None
