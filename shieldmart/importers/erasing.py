"""Removes the texts that `shieldmart forget` has listed, from a stored folder or from a new import."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import connect
from shieldmart.importers.statements import copy_rows, open_files, sql
from shieldmart.store import records
from shieldmart.store.records import Draft
from shieldmart.store.workspace import WorkspacePaths

# The tables that can hold users' text, by kind of folder. sql/erasable.sql lists their columns.
TABLES = {
    "predictions": ("items", "predictions", "problems"),
    "ratings": ("rubric_items", "problems"),
    "runs": ("steps", "candidates", "problems"),
    "cases": ("cases", "problems"),
    "reviews": ("reviews", "problems"),
    "labels": ("labels", "problems"),
}


def experiment_of(folder: Path) -> str:
    (run,) = records.read_rows(folder / "run.parquet")
    return str(run["experiment"] or run["model"] or "default")


@contextmanager
def open_erasures(
    workspace: WorkspacePaths, kind: str, name: str, scratch: Path
) -> Iterator[DuckDBPyConnection]:
    """Opens a connection with the digest key, the erasing macros and this subject's `erasures` table.

    A folder of labels can be about any subject, so for labels the erasures of all subjects are loaded.
    """
    stored = {folder: records.manifest_of(folder).name for folder in workspace.record_folders("erasures")}
    if stored and not workspace.digest_key.exists():
        raise ShieldmartError(
            f"{workspace.digest_key} is missing, so forgotten texts cannot be recognised. Restore it."
        )
    files = [folder / "erasures.parquet" for folder, of in stored.items() if kind == "labels" or of == name]
    with connect(scratch) as connection:
        connection.execute("set variable key = ?", [workspace.digest_key.read_text()])
        connection.execute(sql("erasing"))
        open_files(connection, "stored_erasures", "erasures", files)
        kinds = ["labels", "runs"] if kind == "labels" else [kind]
        connection.execute("create table erasures as from stored_erasures where kind in ?", [kinds])
        if kind == "labels":
            _list_kept_actions(connection, workspace)
        yield connection


def _list_kept_actions(connection: DuckDBPyConnection, workspace: WorkspacePaths) -> None:
    """Lists the actions that labels may keep, since another experiment still has them at the same step."""
    for table in ("steps", "candidates"):
        files = [folder / f"{table}.parquet" for folder in workspace.record_folders("runs")]
        open_files(connection, table, table, files)
    connection.execute(sql("kept_actions"))


def erase(connection: DuckDBPyConnection, folder: Path, into: Draft, take: Callable[[str], Path]) -> None:
    """Writes to `into` an erased copy of each table of the folder that holds a listed text.

    `take` returns the file to read a table from.
    """
    for table in TABLES[into.kind]:
        open_files(connection, table, table, list(folder.glob(f"{table}.parquet")))
    for table in TABLES[into.kind]:
        erased = sql("erase", table=table)
        if connection.sql(erased).filter("is_changed").limit(1).fetchall():
            open_files(connection, table, table, [take(table)])
            copy_rows(connection.sql(erased), into, table, batch_rows=10_000)
            into.finish(table)


def keep_forgotten(given: Draft, name: str) -> None:
    """Erases forgotten texts from a new import. Call it before the import is compared or stored."""
    if given.workspace.record_folders("erasures"):
        subject = experiment_of(given.path) if given.kind == "runs" else name
        with open_erasures(given.workspace, given.kind, subject, given.scratch) as connection:
            erase(connection, given.path, given, given.take_back)
