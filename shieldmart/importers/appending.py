"""`--append`: stores only the rows that a run or dataset lacks, in a new folder that extends it."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection
from filelock import FileLock

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import connect
from shieldmart.importers.history import run_row
from shieldmart.importers.receipt import STRICT_REMEDY, Receipt
from shieldmart.importers.statements import copy_rows, open_files, sql
from shieldmart.store import records
from shieldmart.store.integrity import verify
from shieldmart.store.records import Draft, Manifest
from shieldmart.words import counted

APPENDING = "append.lock"
Flags = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Appender:
    """Appends one kind of record, using a SQL template that compares the given rows with the stored ones.

    The template, `statement`, reads the views given_<table> and stored_<table>. It creates added_<table> for
    each of `tables`, `conflicts` (rows that contradict stored ones), `refusals` (reasons to stop the whole
    append) and `tally` (counts for the summary line).
    """

    find_base: Callable[[Receipt], Manifest | None]
    statement: str
    tables: tuple[str, ...]

    def append(self, receipt: Receipt, is_strict: bool) -> str:
        given = receipt.folder
        with FileLock(given.workspace.incoming / APPENDING):
            if base := self.find_base(receipt):
                return self._extend(base, receipt, is_strict)
            stored = given.commit(receipt.name, receipt.observed_at or records.now())
            return f"Imported {stored.name}: {counted(receipt.taken, receipt.unit)}."

    def _extend(self, base: Manifest, receipt: Receipt, is_strict: bool) -> str:
        given = receipt.folder
        with (
            records.draft(given.workspace, base.kind, base.folder_key) as extension,
            connect(extension.scratch) as connection,
        ):
            self._compare(connection, given, base)
            for (cause,) in connection.table("refusals").fetchall():
                raise ShieldmartError(f"Nothing was appended to {base.name}, since {cause}.")
            conflicts = replace(receipt, problems=0, examples=[])
            conflicts.note(connection.table("conflicts").to_arrow_table())
            conflicts.warn()
            if conflicts.problems and is_strict:
                raise ShieldmartError(f"Nothing was appended to {base.name}. {STRICT_REMEDY}")

            added = sum(
                copy_rows(connection.table(f"added_{table}"), extension, table) for table in self.tables
            )
            if not added:
                return f"Unchanged: nothing here is new to {base.name}."
            extension.commit(base.name, receipt.observed_at or records.now())
            tally = connection.table("tally").fetchall()
            news = " and ".join(counted(count, unit or receipt.unit) for unit, count in tally if count)
            return f"Appended to {base.name}: {news or 'only the lines that were set aside'}."

    def _compare(self, connection: DuckDBPyConnection, given: Draft, base: Manifest) -> None:
        for table in self.tables:
            stored = records.files_of(given.workspace, base, table)
            for file in stored:
                verify(file)
            open_files(connection, f"stored_{table}", table, stored)
            open_files(connection, f"given_{table}", table, [given.path / f"{table}.parquet"])
        connection.execute(sql(self.statement, base_key=base.folder_key))


def stored_ids(receipt: Receipt, flags: Flags) -> pa.Array:
    base = _current_version(receipt, flags)
    rows = records.stored_rows(receipt.folder.workspace, base, "items") if base else []
    return pa.array([row["item_id"] for row in rows], pa.string())


def assumed_labels(receipt: Receipt, flags: Flags) -> list[str]:
    """Returns the undeclared label value, if any, that earlier imports took to be the other class."""
    base = _current_version(receipt, flags)
    rows = records.stored_rows(receipt.folder.workspace, base, "prediction_import") if base else []
    return [row["assumed_label"] for row in rows if row.get("assumed_label")]


def _current_version(receipt: Receipt, flags: Flags | None = None) -> Manifest | None:
    workspace = receipt.folder.workspace
    versions = records.versions(workspace, "predictions", receipt.name)
    if not versions:
        return None
    base = versions[-1]
    given = flags or _flags([receipt.folder.path / "prediction_import.parquet"])
    stored = _flags(records.files_of(workspace, base, "prediction_import"))
    if not stored.get("--id"):
        raise ShieldmartError(
            f"{base.name} was imported without --id, so --append cannot tell which rows it already has. "
            "Import it again with --id."
        )
    if differing := {flag: values for flag, values in stored.items() if values != list(given.get(flag, []))}:
        had = [
            " ".join(f"{flag} {value}" for value in values) or f"no {flag}"
            for flag, values in differing.items()
        ]
        raise ShieldmartError(
            f"{base.name} was imported with {', and '.join(had)}. "
            "Give the same flags, or leave out --append to start a new version."
        )
    return base


def _flags(files: list[Path]) -> dict[str, list[str]]:
    return dict(json.loads(records.read_rows(files[0])[0]["flags"])) if files else {}


def _run_that_goes_on(receipt: Receipt) -> Manifest | None:
    """Finds the imported run to append to, among those with the same experiment and configuration.

    A run with the same name is preferred, and otherwise the newest.
    """
    workspace = receipt.folder.workspace
    (given,) = records.read_rows(receipt.folder.path / "run.parquet")
    runs = {manifest: run_row(workspace, manifest) for manifest in records.standing(workspace, "runs")}
    # The judge's model may change from one day to the next, so it only breaks a tie.
    return max(
        (
            manifest
            for manifest, run in runs.items()
            if all(run[key] == given[key] for key in ("experiment", "label", "is_simulated", "simulator"))
        ),
        key=lambda m: (m.name == receipt.name, runs[m]["model"] == given["model"], records.recency(m)),
        default=None,
    )


PREDICTIONS = Appender(
    _current_version,
    "append_predictions",
    ("predictions", "rule_scores", "items", "item_slices", "late_labels", "prediction_import", "problems"),
)
LOGS = Appender(_run_that_goes_on, "append_logs", ("steps", "candidates", "checks", "rules", "problems"))
