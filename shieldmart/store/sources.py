"""Opens the records as the relations that dbt's sources name, for a whole build and a refresh alike."""

import glob
import json
from collections.abc import Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from shieldmart.store.database import recall, remember
from shieldmart.store.integrity import check_folders, verify
from shieldmart.store.quoting import identifier, literal
from shieldmart.store.record_format import SCHEMA, Table, tables
from shieldmart.store.workspace import Workspace


def open_records(database: DuckDBPyConnection, workspace: Workspace) -> set[str]:
    """Returns the tables whose files have changed since this database last opened them.

    Each view lists its files, so a folder that lands during the build is in no mart.
    """
    files = sorted(workspace.records.glob("[a-z]*/*/*.parquet"))
    check_folders(files)
    files = [file for file in files if file.stem in tables()]

    known = {tuple(state) for state in json.loads(recall(database, "files") or "[]")}
    present = {_state(file) for file in files}
    for path, *_ in sorted(present - known):
        verify(Path(path))
    remember(database, "files", json.dumps(sorted(present)))

    for table in tables().values():
        paths = [glob.escape(str(file)) for file in files if file.stem == table.name]
        # Unless told that there may be NaN, DuckDB trusts a file's min and max, and would never find one.
        query = select_records(table, paths, "can_have_nan = true")
        database.execute(f"create or replace view {SCHEMA}.{table.name} as {query}")
    return {Path(path).stem for path, *_ in present ^ known}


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


def _state(file: Path) -> tuple[str, int, int, int]:
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns
