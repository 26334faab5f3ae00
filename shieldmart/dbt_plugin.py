"""The file handling that a plain `dbt build` needs and SQL cannot do. profiles.yml loads it."""

import glob
import os
import sys
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from filelock import FileLock, Timeout

from shieldmart.store.workspace import Workspace


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self.workspace = Workspace.locate()
        self.workspace.build.mkdir(parents=True, exist_ok=True)
        self.creds.path = str(self.workspace.build / "warehouse.duckdb")
        self.staged = self.workspace.build / "next.duckdb"

        self.lock = FileLock(self.workspace.build / "lock", thread_local=False)  # held until dbt exits
        try:
            self.lock.acquire(blocking=False)
        except Timeout:
            print(f"Waiting for another build of {self.workspace.root} to finish.", file=sys.stderr)
            self.lock.acquire()

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        for function in (self.workspace_glob, self.stage_marts, self.swap_in_marts, self.damaged_records):
            conn.create_function(function.__name__, function, side_effects=True)

    def workspace_glob(self) -> str:
        return glob.escape(str(self.workspace.root))

    def stage_marts(self) -> str:
        """A clean path to copy the marts to."""
        self.staged.unlink(missing_ok=True)
        _log_of(self.staged).unlink(missing_ok=True)
        return str(self.staged)

    def swap_in_marts(self) -> str:
        """Readers keep the file that they have open; the next one to connect gets the new file."""
        # A read-write client that died leaves a log, which DuckDB would replay onto the new file.
        _log_of(self.workspace.marts).unlink(missing_ok=True)
        self.staged.replace(self.workspace.marts)
        return str(self.workspace.marts)

    def damaged_records(self) -> str:
        """Names the unreadable files, as DuckDB does not when the damage is inside a page."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        damaged = []
        for file in sorted(self.workspace.records.glob("[a-z]*/*/*.parquet")):
            try:
                pq.ParquetFile(file, page_checksum_verification=True).scan_contents()
            except (pa.ArrowException, OSError):
                damaged.append(str(file))
        return os.linesep.join(damaged)


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")
