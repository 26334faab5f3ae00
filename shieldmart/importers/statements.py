"""The importers' SQL, from the templates in sql/."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from shieldmart.store.quoting import identifier, literal, pattern
from shieldmart.store.record_format import tables
from shieldmart.store.records import Draft
from shieldmart.store.sources import select_records

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).with_name("sql")), undefined=StrictUndefined)
TEMPLATES.filters |= {"literal": literal, "identifier": identifier, "pattern": pattern}


def sql(name: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{name}.sql").render(values)


def open_files(connection: DuckDBPyConnection, view: str, table: str, files: Sequence[Path]) -> None:
    """Makes a view of the record files that hold this table."""
    connection.execute(f"create or replace view {view} as {select_records(tables()[table], files)}")


def copy_rows(rows: DuckDBPyRelation, into: Draft, table: str, batch_rows: int = 100_000) -> int:
    """Streams the result of a query into a table of the draft, and returns the number of rows."""
    count = 0
    for batch in rows.to_arrow_reader(batch_rows):
        into.append(table, pa.Table.from_batches([batch]))
        count += len(batch)
    return count
