"""What an import took and set aside, and the step that stores it or refuses it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import pyarrow as pa

from shieldmart.errors import ShieldmartError
from shieldmart.importers.erasing import keep_forgotten
from shieldmart.importers.history import History
from shieldmart.importers.understood import understood
from shieldmart.notices import note, warn
from shieldmart.store import records
from shieldmart.words import counted

MOST_SHOWN = 5
STRICT_REMEDY = "Fix the lines above, or leave out --strict to import the rest."


@dataclass
class Receipt:
    """Tracks one folder of an import: the rows taken, the rows set aside, and what the user was told."""

    folder: records.Draft
    name: str
    fingerprint: str
    observed_at: datetime | None
    unit: str = "row"
    is_pinned: bool = False  # tied to a moment by something other than a date, such as a commit
    taken: int = 0
    problems: int = 0
    examples: list[str] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # sentences to add to the summary line

    def say(self, line: str) -> None:
        self.said.append(line)
        note(line)

    def set_aside(self, problems: pa.Table) -> None:
        if len(problems):
            self.folder.append("problems", problems)
            self.note(problems)

    def note(self, problems: pa.Table) -> None:
        self.problems += len(problems)
        for row in problems.select(["file", "line", "detail"])[: MOST_SHOWN - len(self.examples)].to_pylist():
            self.examples.append(f"{row['file']}:{row['line']}: {row['detail']}")

    def warn(self) -> None:
        if self.problems and self.examples:
            shown = "".join(f"\n  {text if text.isprintable() else ascii(text)}" for text in self.examples)
            warn(f"{self.name}: set aside {counted(self.problems, 'line')}, such as{shown}")
            self.examples.clear()


def settle(
    receipts: Sequence[Receipt], is_strict: bool, append: Callable[[Receipt, bool], str] | None = None
) -> None:
    """Stores every folder, or none. `append` stores the new part of a folder, and returns a summary."""
    vet(receipts, is_strict)
    workspace = receipts[0].folder.workspace
    history = History(workspace, {receipt.fingerprint for receipt in receipts})
    for receipt in receipts:
        receipt.folder.close()
        summary = understood(receipt.folder)
        keep_forgotten(receipt.folder, receipt.name)
        receipt.say(append(receipt, is_strict) if append else _store(receipt, history))
        receipt.say(" ".join([summary, *receipt.remarks]))


def vet(receipts: Sequence[Receipt], is_strict: bool) -> None:
    """Warns of what was set aside, and refuses an import that must not be stored."""
    for receipt in receipts:
        receipt.warn()
    if not any(receipt.taken for receipt in receipts):
        cause = (
            "Fix the lines above"
            if any(r.problems for r in receipts)
            else "The input is empty. Check the path"
        )
        raise ShieldmartError(
            f"No {receipts[0].unit} is usable, so nothing was stored. {cause}, and import again."
        )
    if is_strict and any(receipt.problems for receipt in receipts):
        raise ShieldmartError(f"Nothing was stored. {STRICT_REMEDY}")


def _store(receipt: Receipt, history: History) -> str:
    """Stores the folder unless it is already stored, and returns a line that says which happened."""
    twin = history.twin_of(receipt.folder.kind, receipt.fingerprint)
    is_reread = twin is not None and not (
        receipt.observed_at in (None, twin.observed_at) and history.reads_as_before(twin, receipt.folder.path)
    )
    is_of_now = receipt.observed_at is None and not receipt.is_pinned
    stored = receipt.folder.commit(
        receipt.name,
        receipt.observed_at or (twin.observed_at if twin and not is_of_now else records.now()),
        receipt.fingerprint,
        is_repeat_of=lambda found: (
            found != twin or not (is_reread or (is_of_now and history.has_moved_on_from(found, receipt.name)))
        ),
    )
    later = history.outranking(stored)
    outranked = (
        f" It is not current: another is dated {later.observed_at:%Y-%m-%d %H:%M} UTC." if later else ""
    )
    if stored.folder_key == receipt.folder.key:
        reread = _reread_note(twin, history) if twin and is_reread else ""
        return f"Imported {stored.name}: {counted(receipt.taken, receipt.unit)}.{outranked}{reread}"
    if stored.folder_key in history.retired:
        return f"Unchanged: {stored.name} was imported and then retired. To restore it, give a new --as-of."
    if later:
        return (
            f"Unchanged: this is an older version of {stored.name}. To make it current, give a new --as-of."
        )
    return f"Unchanged: {stored.name} is already imported."


def _reread_note(twin: records.Manifest, history: History) -> str:
    """Explains why the same file was stored again. A dataset's new version replaces the old one.

    A run is stored beside the old run, so the user is told to retire that.
    """
    note = " This release reads the file differently from the one that imported it before."
    if twin.kind != "runs" or twin.folder_key in history.retired:
        return note
    return f"{note} Withdraw that run: {history.workspace.command('retire', twin.name)}"
