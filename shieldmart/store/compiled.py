"""Keeps what dbt compiled in the user's cache, so that dbt runs once for each version of the code.

An entry is a private database with every model in it, and no record. A new workspace starts from a copy.
"""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection
from platformdirs import user_cache_path

from shieldmart.errors import ShieldmartError
from shieldmart.notices import warn
from shieldmart.store.database import connect_privately, private_database, recall, remember, take_build_lock
from shieldmart.store.engine import write_ahead_log
from shieldmart.store.plan import Plan, code_fingerprint
from shieldmart.store.publish import RERUNS, listing_reruns
from shieldmart.store.quoting import identifier, literal
from shieldmart.store.refresh import refresh
from shieldmart.store.sources import open_records, open_settings
from shieldmart.store.workspace import WorkspacePaths

MEMBER = "warehouse.duckdb"  # An entry is a zip file, which gives this member a checksum.
UNREADABLE = (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@contextmanager
def open_planned(workspace: WorkspacePaths) -> Iterator[tuple[DuckDBPyConnection, Plan] | None]:
    """Locks and opens the private database, with a plan of the current code. None if that needs dbt."""
    with ExitStack() as stack:
        stack.callback(take_build_lock(workspace).release)
        code, plan = code_fingerprint(), None
        with suppress(duckdb.Error):  # The dbt plugin deals with a damaged database.
            if private_database(workspace).exists() or _start_from_cache(workspace, code):
                database = stack.enter_context(connect_privately(workspace))
                plan = Plan.loads(note := recall(database, "plan"), code)
                # A database with no plan at all may hold a user's snapshots, so the cached copy must not
                # replace it.
                if note and not plan:
                    database.close()
                    if _start_from_cache(workspace, code):
                        database = stack.enter_context(connect_privately(workspace))
                        plan = Plan.loads(recall(database, "plan"), code)
        yield (database, plan) if plan else None


def remember_plan(database: DuckDBPyConnection, plan: Plan, stale: str | None) -> None:
    database.execute(f"create schema if not exists internal; drop table if exists {RERUNS}")
    database.execute(";\n".join(listing_reruns(plan, RERUNS)))
    remember(database, "stale", stale)
    remember(database, "plan", plan.dumps())


def fill_cache(workspace: WorkspacePaths) -> None:
    """Adds a cache entry after a full dbt build, unless a model reads a user's own source."""
    if _cached(code_fingerprint()) or not private_database(workspace).exists():
        return
    with open_planned(workspace) as planned, tempfile.TemporaryDirectory() as scratch:
        if not planned or planned[1].with_unseen_inputs():
            return
        database, plan = planned
        database.close()
        empty = WorkspacePaths(Path(scratch))
        try:
            _build_empty(empty, plan, private_database(workspace))
            _store(private_database(empty), _entry(plan.code))
        except (OSError, duckdb.Error, ShieldmartError) as error:
            warn(f"The compiled models were not cached, so each new workspace takes a dbt build: {error}")


def _entry(code: str) -> Path:
    return user_cache_path("shieldmart") / f"{code}-duckdb-{duckdb.__version__}.zip"


def _cached(code: str) -> bytes | None:
    """Returns the cached database for this code, or None if the entry is missing or damaged."""
    with suppress(*UNREADABLE), zipfile.ZipFile(_entry(code)) as entry:
        return entry.read(MEMBER)
    return None


def _start_from_cache(workspace: WorkspacePaths, code: str) -> bool:
    if content := _cached(code):
        file = private_database(workspace)
        draft = file.with_suffix(".copy")
        draft.write_bytes(content)
        write_ahead_log(file).unlink(missing_ok=True)
        draft.replace(file)
    return bool(content)


def _build_empty(empty: WorkspacePaths, plan: Plan, built: Path) -> None:
    """Builds every model with no records. Only the seeds, which are code, are copied from `built`."""
    empty.build.mkdir()
    with connect_privately(empty) as database:
        open_settings(database, empty)
        open_records(database, empty)
        database.execute(f"attach {literal(built)} as built (read_only)")
        for node in plan.nodes:
            if node.kind == "seed":
                database.execute(f"create table {node.relation} as from built.{identifier(node.name)}")
            elif node.kind == "view":
                database.execute(f"create view {node.relation} as (\n{node.sql}\n)")
            elif node.kind in ("table", "kept"):
                database.execute(f"create table {node.relation} as from (\n{node.sql}\n) limit 0")
        database.execute("detach built")
        remember_plan(database, plan, stale=None)
        refresh(database, empty, plan, plan.nodes)


def _store(file: Path, entry: Path) -> None:
    """Writes a cache entry atomically. If two processes write at once, the later one wins."""
    entry.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=entry.parent) as scratch:
        with zipfile.ZipFile(draft := Path(scratch, entry.name), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(file, MEMBER)
        draft.replace(entry)
