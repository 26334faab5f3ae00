"""Opens the records as the relations that dbt's sources name, for a whole build and a refresh alike."""

import glob
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from shieldmart.store.database import recall, remember
from shieldmart.store.integrity import check_folders, verify
from shieldmart.store.quoting import identifier, literal
from shieldmart.store.record_format import SCHEMA, Table, tables
from shieldmart.store.workspace import Workspace

# Opening a file costs more than reading a small one, and dozens of models read each table.
SMALL_FILE_BYTES = 2**20
State = tuple[str, int, int, int]


def open_records(database: DuckDBPyConnection, workspace: Workspace) -> set[str]:
    """Returns the tables whose files have changed since this database last opened them.

    Small files are copied into the database, once. Each view lists its larger ones, so a folder that lands
    during the build is in no mart.
    """
    # Many queries read each record file, and records never change.
    database.execute("set global parquet_metadata_cache = true")
    files = sorted(workspace.records.glob("[a-z]*/*/*.parquet"))
    check_folders(files)
    present = {_state(file) for file in files if file.stem in tables()}

    layout = {name: table.columns for name, table in tables().items()}
    note = json.loads(recall(database, "opened") or "{}")
    known = {tuple(state) for state in note["files"]} if note.get("layout") == layout else set()
    for path, *_ in sorted(present - known):
        verify(Path(path))

    remember(database, "opened", None)  # If this is cut short, all is copied afresh.
    now, before = _by_table(present), _by_table(known)
    for name, table in tables().items():
        _open_table(database, table, now[name], before[name])
    remember(database, "opened", json.dumps({"layout": layout, "files": sorted(present)}))
    return {name for name in tables() if now[name] != before[name]}


def _open_table(database: DuckDBPyConnection, table: Table, present: set[State], known: set[State]) -> None:
    copy = f"{SCHEMA}.{table.name}_copied"
    with_file = replace(table, columns=table.columns | {"copied_from": "varchar"})
    if not known:
        database.execute(f"create or replace table {copy} as {select_records(with_file, [])}")
    if gone := [path for path, *_ in known - present]:
        database.execute(f"delete from {copy} where copied_from in (select unnest(?))", [gone])
    if small := sorted(glob.escape(path) for path, size, *_ in present - known if size < SMALL_FILE_BYTES):
        database.execute(f"insert into {copy} {select_records(with_file, small, 'filename = copied_from')}")

    large = sorted(glob.escape(path) for path, size, *_ in present if size >= SMALL_FILE_BYTES)
    # Unless told that there may be NaN, DuckDB trusts a file's min and max, and would never find one.
    database.execute(f"""
        create or replace view {SCHEMA}.{table.name} as
        select * exclude (copied_from) from {copy}
        union all {select_records(table, large, "can_have_nan = true")}
    """)


def select_records(table: Table, patterns: Sequence[str], *options: str) -> str:
    """The table's declared columns. One that an older format lacks is NULL."""
    columns = [(identifier(name), kind) for name, kind in table.columns.items()]
    nothing = f"select {', '.join(f'cast(null as {kind}) as {name}' for name, kind in columns)} where false"
    if not patterns:
        return nothing
    arguments = [
        f"[{', '.join(map(literal, patterns))}]",
        "union_by_name = true",
        "hive_partitioning = false",
    ]
    return f"""
        select {", ".join(f"cast({name} as {kind}) as {name}" for name, kind in columns)}
        from ({nothing} union all by name from read_parquet({", ".join([*arguments, *options])}))
    """


def _by_table(states: set[State]) -> dict[str, set[State]]:
    grouped = defaultdict(set)
    for state in states:
        grouped[Path(state[0]).stem].add(state)
    return grouped


def _state(file: Path) -> State:
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns
