"""Opens the records and the settings as dbt's sources, for a whole build and a refresh alike."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from shieldmart.store.answers import record_waiting_answers
from shieldmart.store.database import recall, remember
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.integrity import check_folders, verify
from shieldmart.store.quoting import identifier, literal, pattern
from shieldmart.store.record_format import SCHEMA, SETTINGS_SCHEMA, Table, tables
from shieldmart.store.records import manifest_of
from shieldmart.store.workspace import WorkspacePaths

# Opening a file costs more than reading a small one, and several models read each table.
SMALL_FILE_BYTES = 2**18
KEY_DIGITS = 20
# Many queries read each record file, and records never change.
CACHE_FOOTERS = "set global parquet_metadata_cache = true"
State = tuple[str, int, int, int]


def open_records(database: DuckDBPyConnection, workspace: WorkspacePaths) -> set[str]:
    """Makes a view of each record table, and returns the tables whose files changed since last time.

    Small files are copied into the database, once. Each view lists its larger files by name, so a folder that
    is stored during the build is in no mart.
    """
    database.execute(CACHE_FOOTERS)
    record_waiting_answers(workspace)
    files = sorted(workspace.records.glob("[a-z]*/*/*.parquet"))
    check_folders(files)
    present = {_state(file) for file in files if file.stem in tables()}

    layout = fingerprint([], [select_source(table, []) for table in tables().values()])
    note = json.loads(recall(database, "opened") or "{}")
    has_opened = note.get("layout") == layout
    known = {tuple(state) for state in note["files"]} if has_opened else set()
    for path, *_ in sorted(present - known):
        verify(Path(path))

    remember(database, "opened", None)  # If this is cut short, all is copied afresh.
    now, before = _by_table(present), _by_table(known)
    changed = {name for name in tables() if now[name] != before[name]}
    for name in changed if has_opened else tables():
        _open_table(database, tables()[name], now[name], before[name])
    remember(database, "opened", json.dumps({"layout": layout, "files": sorted(present)}))
    return changed


def open_settings(database: DuckDBPyConnection, workspace: WorkspacePaths) -> str:
    """Makes the source `settings`, and returns the text that it is from."""
    text = workspace.settings_text()
    if recall(database, "settings") != text:
        from shieldmart.store.settings import parse_settings, rows_of  # Slow to import, and seldom needed.

        rows = rows_of(parse_settings(text, workspace.settings))
        remember(database, "settings", None)
        database.execute(f"create schema if not exists {SETTINGS_SCHEMA}")
        columns = "setting text, entry text, field text, value text"
        database.execute(f"create or replace table {SETTINGS_SCHEMA}.settings ({columns})")
        for row in rows:
            database.execute(f"insert into {SETTINGS_SCHEMA}.settings values (?, ?, ?, ?)", row)
        remember(database, "settings", text)
    return text


def opened_files(database: DuckDBPyConnection) -> dict[str, list[Path]]:
    """The files that this database last opened, by table."""
    states = json.loads(recall(database, "opened") or "{}").get("files", [])
    return {name: _paths(of_table) for name, of_table in _by_table(map(tuple, states)).items()}


def _open_table(database: DuckDBPyConnection, table: Table, present: set[State], known: set[State]) -> None:
    copy, with_file = f"{SCHEMA}.{table.name}_copied", {"copied_from": "filename"}
    if not known:
        database.execute(f"create or replace table {copy} as {select_source(table, [], with_file)}")
    if gone := [path for path, *_ in known - present]:
        database.execute(f"delete from {copy} where copied_from in (select unnest(?))", [gone])
    if small := _paths(state for state in present - known if state[1] < SMALL_FILE_BYTES):
        database.execute(f"insert into {copy} {select_source(table, small, with_file)}")

    large = _paths(state for state in present if state[1] >= SMALL_FILE_BYTES)
    database.execute(f"""
        create or replace view {SCHEMA}.{table.name} as
        select * exclude (copied_from) from {copy}
        union all {select_source(table, large)}
    """)


def select_source(table: Table, files: Sequence[Path], extra: Mapping[str, str] | None = None) -> str:
    """Returns the query for a table as dbt's source, in which each row also says which folder it is from.

    `batch_key` is that folder's own key, and `folder_key` is the key of the run or version that it belongs
    to. DuckDB opens only the files that a filter on either can match.
    """
    manifests = {str(file): manifest_of(file.parent) for file in files}
    added = {"batch_key": _by_file({file: m.folder_key for file, m in manifests.items()})}
    if table.name != "manifest":  # Its folder_key is the folder's own.
        added["folder_key"] = _by_file({file: m.extends or m.folder_key for file, m in manifests.items()})
    return select_records(table, files, {**added, **(extra or {})})


def _by_file(keys: Mapping[str, int]) -> str:
    """Returns SQL that looks up a file's key in one long string. A map or CASE is slow for many files."""
    index = literal("".join(f"{file}{key:{KEY_DIGITS}}" for file, key in keys.items()))
    return f"cast(substr({index}, instr({index}, filename) + length(filename), {KEY_DIGITS}) as bigint)"


def select_records(table: Table, files: Sequence[Path], added: Mapping[str, str] | None = None) -> str:
    """Returns a query for the declared and `added` columns. A column that an older format lacks is NULL."""
    added = added or {}
    declared = {identifier(name): kind for name, kind in table.columns.items() if name not in added}
    extra = [f"{expression} as added_{name}" for name, expression in added.items()]
    nulls = (f"cast(null as {kind}) as {name}" for name, kind in declared.items())
    rows = f"select {', '.join([*nulls, *extra])} from (select null::text as filename) where false"
    if files:
        options = "union_by_name = true, hive_partitioning = false, filename = true"
        patterns = ", ".join(map(pattern, files))
        # Only here, right over the scan, does a filter on an added column rule out whole files.
        rows += (
            f" union all by name select {', '.join(['*', *extra])} from read_parquet([{patterns}], {options})"
        )
    # A file's min and max leave out NaN, and DuckDB would trust them and miss it. Multiplying by 1 stops
    # that.
    columns = [
        f"cast({name} as {kind}){' * 1e0' if kind == 'double' else ''} as {name}"
        for name, kind in declared.items()
    ]
    return f"select {', '.join([*columns, *(f'added_{name} as {name}' for name in added)])} from ({rows})"


def _by_table(states: Iterable[State]) -> dict[str, set[State]]:
    grouped = defaultdict(set)
    for state in states:
        grouped[Path(state[0]).stem].add(state)
    return grouped


def _paths(states: Iterable[State]) -> list[Path]:
    return [Path(path) for path, *_ in sorted(states)]


def _state(file: Path) -> State:
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns
