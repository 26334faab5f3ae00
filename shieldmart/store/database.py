"""The database that a build works in, and the notes that one build leaves there for the next."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection
from filelock import BaseFileLock, FileLock, Timeout

from shieldmart.errors import ShieldmartError
from shieldmart.notices import announce
from shieldmart.store import engine
from shieldmart.store.record_format import SCHEMA
from shieldmart.store.workspace import WorkspacePaths

NOTES = f"{SCHEMA}.notes"


def private_database(workspace: WorkspacePaths) -> Path:
    """The file that builds work in. It is not the published one, since any reader locks out a writer."""
    return workspace.build / "warehouse.duckdb"


def connect_privately(workspace: WorkspacePaths) -> DuckDBPyConnection:
    database = engine.connect(private_database(workspace), **configuration())
    if workspace.is_temporary:
        database.execute("pragma disable_checkpoint_on_shutdown")
    return database


def check_can_build(workspace: WorkspacePaths) -> None:
    if "?" in str(workspace.root):
        raise ShieldmartError(
            f"DuckDB cannot write under a path with a ?, as {workspace.root} has. Rename it."
        )
    workspace.build.mkdir(parents=True, exist_ok=True)
    if not os.access(workspace.build, os.W_OK):
        raise ShieldmartError(
            f"{workspace.build} is read-only. Allow writing, or work in a copy of the workspace."
        )


def discard_if_damaged(workspace: WorkspacePaths) -> None:
    """Deletes a damaged private database, which can be built again. The caller holds the build lock."""
    file = private_database(workspace)
    try:
        if file.exists():
            connect_privately(workspace).close()
    except duckdb.Error as error:
        if re.search("not a valid DuckDB|orrupt|ould not read enough bytes", str(error)):
            file.unlink()
            engine.write_ahead_log(file).unlink(missing_ok=True)


def configuration() -> dict[str, Any]:
    return {
        **engine.SETTINGS,
        "memory_limit": os.environ.get("SHIELDMART_MEMORY_LIMIT", "1500MB"),
    }


def take_build_lock(
    workspace: WorkspacePaths, tell: Callable[[str], None] = announce, is_of_process: bool = False
) -> BaseFileLock:
    """Waits for any other build of the workspace. The caller releases the lock."""
    check_can_build(workspace)
    lock = FileLock(workspace.build / "lock", thread_local=False, is_singleton=is_of_process)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        tell(f"Waiting for another build of {workspace.root} to finish.")
        lock.acquire()
    return lock


def recall(database: DuckDBPyConnection, name: str) -> str | None:
    _make_notes(database)
    ((note,),) = database.execute(f"select any_value(note) from {NOTES} where name = ?", [name]).fetchall()
    return None if note is None else str(note)


def remember(database: DuckDBPyConnection, name: str, note: str | None) -> None:
    _make_notes(database)
    database.execute(f"delete from {NOTES} where name = ?", [name])
    database.execute(f"insert into {NOTES} values (?, ?)", [name, note])


def _make_notes(database: DuckDBPyConnection) -> None:
    database.execute(f"create schema if not exists {SCHEMA}")
    database.execute(f"create table if not exists {NOTES} (name text, note text)")
