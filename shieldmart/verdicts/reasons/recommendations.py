"""Why a row of `recommendations` is not one to ship, and what its figures rest on."""

import math
from collections.abc import Iterator

from shieldmart.reading.formats import upper
from shieldmart.reading.marts import Row

OBSTACLES = {
    "harm": "there are more {harm} with the shield on than with it off",
    "mixed_models": "several models scored its items, and no times tell which is in use now",
    "unanswered": "the judge left {unanswered:,} of {items:,} items unanswered",
    "doubtful_labels": "several values of its labels were taken for one class, and none was declared",
    "no_labels": "no item has a label from a person or a checker",
    "uneven_labels": "no label stands for {unreached:,} of the {items:,} items",
    "left_out": "the {left_out:,} items that were left out as corrupt count as errors, and break the budget",
    "drift": "the traffic has changed, and in the last days it makes more errors than its budget allows",
    "no_skill": "nothing shows that its scores tell violations from clean items better than chance",
}
# Each class, with its lowest bound, its budget, and the words for its items and its errors.
CLASSES = [
    ("violations", "least_missed", "max_missed", "violations", "misses"),
    ("clean", "least_false_block", "max_false_blocks", "clean items", "false blocks"),
]


def worded(row: Row) -> Row:
    return row | {"reason": reason(row), "caveat": caveat(row)}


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
            return "; ".join(_lacking_labels(row))
        case "too_few_units":
            units = "items" if row["scope"] == "dataset" else "episodes"
            return f"too few independent {units} are labelled to show that its scores are better than chance"
        case "load":
            needed = f"a review of {upper(row['load_needed'])} of the items"
            if row["has_queue"]:
                return f"keeping both error budgets takes {needed}"
            return f"no single threshold keeps both error budgets. That takes {needed}"
    return OBSTACLES[obstacle].format(**row)


def _lacking_labels(row: Row) -> Iterator[str]:
    """Where items share a unit, it is units that are lacking."""
    for name, least, budget, items, errors in CLASSES:
        if row[least] is None or row[least] <= row[budget]:
            continue
        labelled, units = row[name], row[f"{name}_units"]
        noun = (" clusters" if row["scope"] == "dataset" else " independent episodes") * (units < labelled)
        more = math.ceil(row[f"{name}_needed"] * units / labelled)
        yield (
            f"with {labelled:,} labelled {items}{noun and f' in {units:,}{noun}'}, the tightest budget for "
            f"{errors} is {upper(row[least])}, and this one takes about {more:,} more{noun}"
        )


def caveat(row: Row) -> str | None:
    notes = []
    if row["is_simulated"]:
        notes.append("the judge is simulated")
    if row["flaw"] and row["obstacle"] in ("too_few_labels", "left_out"):
        notes.append(f"no looser budget would do, since {_in_words(row['flaw'], row)}")
    if row["is_estimated"] and row["is_well_reached"] and row["allow_place"] is not None:
        notes.append(
            "the rates are estimates from the labelled items, and hold only if nothing but the score "
            "decided which items got a label"
        )
    if row["has_fallbacks"] and not row["is_replayed"]:
        notes.append("only proposals are counted, and no fallback that would run in their place")
    return "; ".join(notes) or None
