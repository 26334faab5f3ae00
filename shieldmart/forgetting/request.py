"""Runs the steps of `forget`, in an order that lets a second run finish after the first is killed."""

from collections.abc import Callable
from contextlib import ExitStack

from filelock import FileLock

from shieldmart.forgetting.copies import discard_copies
from shieldmart.forgetting.subjects import find_subject
from shieldmart.forgetting.texts import Choice, Erasure
from shieldmart.forgetting.whole import Removal
from shieldmart.importers.appending import APPENDING
from shieldmart.store.answers import record_waiting_answers
from shieldmart.store.database import take_build_lock
from shieldmart.store.rewriting import clear_drafts
from shieldmart.store.workspace import WorkspacePaths


def forget(
    workspace: WorkspacePaths,
    name: str,
    kind: str | None,
    choice: Choice | None,
    confirm: Callable[[list[str]], None],
) -> list[str]:
    """Erases the chosen texts or, with no `choice`, removes the whole subject.

    `confirm` gets lines that describe what would be erased, and raises to decline. Returns those lines.
    """

    def planned() -> Erasure | Removal:
        clear_drafts(workspace)
        record_waiting_answers(workspace)
        subject = find_subject(workspace, name, kind)
        return Erasure(subject, choice) if choice else Removal(subject)

    confirm(planned().in_words())
    with ExitStack() as locks:
        locks.callback(take_build_lock(workspace).release)
        plan = planned()  # More may have been imported while the user was reading.
        words = plan.in_words()
        workspace.incoming.mkdir(exist_ok=True)
        locks.enter_context(FileLock(workspace.incoming / APPENDING))
        discard_copies(workspace)
        plan.carry_out()
    return words
