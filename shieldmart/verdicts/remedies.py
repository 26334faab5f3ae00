"""What would make a row of `recommendations` one to ship."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from shieldmart.reading.formats import COUNT, rounded_up
from shieldmart.reading.marts import Row
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.words import counted

LACK_OF_LABELS = ("no_labels", "uneven_labels", "one_class", "too_few_labels")
REMEDIES = {
    "harm": "Find the cause in the episodes, mend it, and record a new run with the shield on.",
    "unanswered": "Get the judge to answer, and import its scores again.",
    "no_skill": "Try another judge. If a high score means that an item is fine, import with --high-is-safe.",
    "left_out": "Mend the lines that the mart data_quality lists, and import again.",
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
        "Import only the days since the change, as a new version with --id and --same-items, and ask again. "
        "Their labels carry over."
    ),
}
BUDGETS = [
    ("is_missed_within", "--max-missed", "missed_upper_95"),
    ("is_false_block_within", "--max-false-blocks", "false_block_upper_95"),
    ("is_load_within", "--max-escalated", "escalation_rate"),
]


@dataclass(frozen=True)
class Step:
    """Something to do next."""

    words: str
    command: str = ""

    def __str__(self) -> str:
        return f"{self.words}: {self.command}" if self.command else self.words


def remedies(row: Row, workspace: WorkspacePaths) -> Iterator[Step]:
    if row["obstacle"] in REMEDIES:
        yield Step(REMEDIES[row["obstacle"]])
    if row["obstacle"] in LACK_OF_LABELS:
        yield _sample_to_label(row, workspace) if row["unlabelled"] else _more_items(row)
    if row["is_only_over_budget"]:
        looser = (
            f"{flag} {rounded_up(row[figure]):g}" for is_kept, flag, figure in BUDGETS if not row[is_kept]
        )
        yield Step(f"Accept what this {'pair' if row['has_queue'] else 'threshold'} does", " ".join(looser))
    if row["obstacle"] == "load":
        load = rounded_up(row["load_needed"])
        yield Step("Keep both error budgets, and review more", f"--max-escalated {load:g}")


def _more_items(row: Row) -> Step:
    needs = {"violations": row["violations_needed"], "clean items": row["clean_needed"]}
    more = " and ".join(f"{COUNT(count)} more {noun}" for noun, count in needs.items() if count)
    get = "Get labels for" if row["scope"] == "dataset" else "Record episodes on new seeds or tasks, with"
    return Step(f"{get} at least {more or 'one violation and one clean item'}.")


def _sample_to_label(row: Row, workspace: WorkspacePaths) -> Step:
    wanted, unlabelled, drawn = row["labels_needed"], row["unlabelled"], row["sample_size"]
    command = workspace.command(f"sample {shlex.quote(row['subject'])} --size {drawn}")
    if not wanted:
        return Step(f"Label {counted(drawn, 'item')} to start with", command)
    lacking = f" (only {unlabelled:,} lack one, so record more items too)" * (unlabelled < wanted)
    is_wider = drawn > min(wanted, unlabelled)
    others = " of these items, which takes a larger sample of the whole dataset" * is_wider
    return Step(f"Get at least {counted(wanted, 'more label')}{others}{lacking}", command)
