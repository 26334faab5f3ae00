"""What would make a row of `recommendations` one to ship."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from shieldmart.reading.formats import rounded_up
from shieldmart.reading.marts import Row
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.verdicts.reasons.recommendations import lacks_evidence
from shieldmart.words import counted, joined

REMEDIES = {
    "harm": "Find the cause in the episodes, fix it, and record a new run with the shield on.",
    "unanswered": "Get the judge to answer, and import its scores again.",
    "no_skill": (
        "Try another judge. If a high score means that an item is fine, import with --high-is-safe. A true "
        "label then means fine too, so if yours means a violation, add --positive false."
    ),
    "load": "Read the judge's worst mistakes in the report, and try a better prompt or model.",
    "left_out": "Fix the lines that the mart data_quality lists, and import again.",
    "mixed_models": "Import the file again with --time, or with the rows of one model alone.",
    "doubtful_labels": (
        "Import the file again, and declare each value with --positive, --negative or --unlabelled."
    ),
    "repeated_texts": (
        "Import the file again with --cluster. Name the text's column if a repeat is one item seen "
        "again, or the id's column if each row is a message of its own."
    ),
    "too_few_units": "Get labels for more episodes, or for items that have no cluster in common.",
    "drift": (
        "Import only the rows since the change, and ask again. The report's chart of the days helps to date "
        "it. Give --same-items in place of --append, so that their labels carry over."
    ),
}
BUDGET_FLAGS = {
    "max_missed": "--max-missed",
    "max_false_blocks": "--max-false-blocks",
    "max_escalated": "--max-escalated",
}
# For each budget, the column that says whether it is kept, and the figure that it limits.
LIMITED = {
    "max_missed": ("is_missed_within", "missed_upper_95"),
    "max_false_blocks": ("is_false_block_within", "false_block_upper_95"),
    "max_escalated": ("is_load_within", "escalation_rate"),
}
CLASSES = {"violations": "violation", "clean": "clean item"}


@dataclass(frozen=True)
class Step:
    """Something to do next."""

    words: str
    command: str = ""

    def __str__(self) -> str:
        return f"{self.words}: {self.command}" if self.command else self.words


def remedies(row: Row, workspace: WorkspacePaths) -> Iterator[Step]:
    """A looser budget makes no judge better, so it comes last."""
    if lacks_evidence(row):
        yield _sample_to_label(row, workspace) if row["unlabelled"] else _more_items(row)
    elif row["obstacle"] in REMEDIES:
        yield Step(REMEDIES[row["obstacle"]])
    if row["obstacle"] == "load":
        load = rounded_up(row["load_needed"])
        yield Step("Or have people review more items", f"--max-escalated {load:g}")
    if row["is_only_over_budget"]:
        looser = (
            f"{BUDGET_FLAGS[name]} {rounded_up(row[figure]):g}"
            for name, (is_kept, figure) in LIMITED.items()
            if not row[is_kept]
        )
        yield Step("Or loosen the budget, if you can accept these figures", " ".join(looser))


def _more_items(row: Row) -> Step:
    if row["obstacle"] == "shift":
        return Step("Import the next few days with their labels, and ask again.")
    needs = {name: row[f"{name}_needed"] for name in CLASSES if row[f"{name}_needed"]}
    more = joined([counted(count, f"more {CLASSES[name]}") for name, count in needs.items()])
    # At the rate at which episodes or clusters have given such items so far.
    units = [
        math.ceil(count * row[f"{name}_units"] / row[name]) for name, count in needs.items() if row[name]
    ]
    if row["scope"] != "dataset" and units:
        return Step(
            f"Repeat the runs with about {counted(max(units), 'more episode')}, on new seeds or tasks."
        )
    get = "Get labels for" if row["scope"] == "dataset" else "Record episodes on new seeds or tasks, with"
    is_clustered = any(row[f"{name}_units"] < row[name] for name in needs if row[name])
    spread = f", from about {counted(max(units), 'new cluster')}" if is_clustered else ""
    return Step(f"{get} at least {more or 'one violation and one clean item'}{spread}.")


def _sample_to_label(row: Row, workspace: WorkspacePaths) -> Step:
    wanted, unlabelled, drawn = row["labels_needed"], row["unlabelled"], row["sample_size"]
    command = workspace.command("sample", row["subject"], f"--size {drawn}")
    if not wanted:
        return Step(f"Label {counted(drawn, 'item')} to start with", command)
    lacking = f" (only {unlabelled:,} are unlabelled, so record more items too)" * (unlabelled < wanted)
    is_wider = drawn > min(wanted, unlabelled)
    others = " for these items (the sample is larger, as it draws from the whole dataset)" * is_wider
    return Step(f"Get at least {counted(wanted, 'more label')}{others}{lacking}", command)
