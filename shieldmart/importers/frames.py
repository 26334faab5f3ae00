"""Writes a frame that is in memory as Parquet, so that it is read by the same rules as a user's file."""

import sys
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from shieldmart.errors import UsageError


def write_frame(frame: Any, folder: Path) -> Path:
    pandas = sys.modules.get("pandas")
    try:
        table = _of_pandas(frame) if pandas and isinstance(frame, pandas.DataFrame) else pa.table(frame)
        columns = [_decoded(column) for column in table.columns]
        pq.write_table(pa.table(columns, table.column_names), file := folder / "table.parquet")
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise UsageError(
            f"This {type(frame).__name__} cannot be read as a table ({error}). "
            "Give a pandas or Polars frame, an Arrow table or a path. Collect a lazy frame first."
        ) from error
    return file


def _of_pandas(frame: Any) -> pa.Table:
    """Converts a pandas frame to Arrow. Each named index level becomes a column."""
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = [*((name, frame.index.get_level_values(name).to_series()) for name in levels), *frame.items()]
    return pa.table([_column(values) for _, values in columns], [str(name) for name, _ in columns])


def _column(values: Any) -> pa.Array:
    """Converts a pandas column. Mixed types, such as scores and "error", become text as in a CSV file."""
    try:
        return pa.array(values.astype(object) if values.dtype == "category" else values, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        return pa.array(values.astype("string"), pa.string(), from_pandas=True)


def _decoded(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Turns a Polars categorical column into plain text, since Parquet cannot hold its encoding."""
    if not (pa.types.is_dictionary(column.type) and pa.types.is_string_view(column.type.value_type)):
        return column
    chunks = (chunk.dictionary.cast(pa.large_string()).take(chunk.indices) for chunk in column.chunks)
    return pa.chunked_array(list(chunks), pa.large_string())
