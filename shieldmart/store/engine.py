"""Opens DuckDB with the settings that every connection needs."""

from pathlib import Path
from typing import Any

import duckdb

SETTINGS: dict[str, Any] = {"autoinstall_known_extensions": False}


def connect(file: Path | None = None, **settings: Any) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(file or ":memory:", config=SETTINGS | settings)
    return connection.execute("set enable_progress_bar = false")  # DuckDB would print one in a notebook.


def write_ahead_log(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")
