"""Refuses an import that would replace unrelated data, as when `--append` is forgotten."""

from collections.abc import Sequence
from pathlib import Path

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import connect
from shieldmart.importers.history import experiment_and_configuration, run_row
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.statements import open_files, sql
from shieldmart.store import records

LEAST_SHARED = 0.05  # The exports of two days often overlap by a few rows.


def check_version(receipt: Receipt) -> None:
    """Refuses a version that shares almost no ids with the current one. Both versions need ids for this."""
    workspace = receipt.folder.workspace
    versions = records.versions(workspace, "predictions", receipt.name)
    if not versions or any(version.fingerprint == receipt.fingerprint for version in versions):
        return
    with connect(receipt.folder.scratch) as connection:
        open_files(connection, "given_items", "items", [receipt.folder.path / "items.parquet"])
        open_files(connection, "stored_items", "items", records.files_of(workspace, versions[-1], "items"))
        ((shared, fewest),) = connection.sql(sql("shared_ids")).fetchall()
    if shared < LEAST_SHARED * fewest:
        raise _refusal(
            f"This file shares {'almost ' * bool(shared)}no id", f"the current version of {receipt.name}"
        )


def check_runs(receipts: Sequence[Receipt]) -> None:
    """Refuses a run that shares almost no episodes with the run that it would replace."""
    if not receipts:
        return
    workspace = receipts[0].folder.workspace
    stored = sorted(records.standing(workspace, "runs"), key=records.recency)
    newest = {experiment_and_configuration(run_row(workspace, run)): run for run in stored}
    accepted = {run.fingerprint for run in stored}
    given: dict[tuple[str, str], tuple[str, list[Path]]] = {}
    for receipt in (receipt for receipt in receipts if receipt.taken):
        place = experiment_and_configuration(records.read_rows(receipt.folder.path / "run.parquet")[0])
        steps = [receipt.folder.path / "steps.parquet"]
        if place not in given and place in newest:
            given[place] = newest[place].name, records.files_of(workspace, newest[place], "steps")
        if place in given and receipt.fingerprint not in accepted:
            name, earlier_steps = given[place]
            earlier, own = _episodes(earlier_steps), _episodes(steps)
            if len(shared := earlier & own) < LEAST_SHARED * min(len(earlier), len(own)):
                cause = f"{receipt.name} shares {'almost ' * bool(shared)}no episode id or seed"
                raise _refusal(cause, f"the run {name}")
        given[place] = receipt.name, steps


def _episodes(files: Sequence[Path]) -> set[str | int]:
    """Returns the episodes' ids and seeds in one set. Ids are text and seeds are numbers, so none collide."""
    return records.distinct_values(files, "episode_id") | records.distinct_values(files, "seed")


def _refusal(cause: str, replaced: str) -> ShieldmartError:
    return ShieldmartError(
        f"{cause} with {replaced}, and would replace it, so nothing was stored. To add to it, give --append. "
        "To replace it, give --replace."
    )
