"""Parquet, with pyarrow. Rows are numbered by their position."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field, connect
from shieldmart.importers.readers.columns import Rows, batch_of, batch_rows, columns_of, locate
from shieldmart.importers.readers.limits import MIB, MOST_LINE_BYTES, check_packing
from shieldmart.importers.source import Source


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    with _opened(source) as file:
        places = locate(source, fields, [file.schema_arrow.names])
    return Rows(places, _batches(source, columns_of(places)))


@contextmanager
def _opened(source: Source, columns: Sequence[str] = ()) -> Iterator[pq.ParquetFile]:
    try:
        with source.path.open("rb") as stream:
            leaves = {column.path for column in pq.read_metadata(stream).schema}
            flat = [name for name in columns if name in leaves]
            yield pq.ParquetFile(stream, buffer_size=MIB, pre_buffer=False, read_dictionary=flat)
    except (pa.ArrowException, OSError) as error:
        raise ShieldmartError(f"{source} cannot be read as Parquet: {error} Write it again.") from error


def _batches(source: Source, columns: Sequence[str]) -> Iterator[pa.Table]:
    line = 1
    with _opened(source, columns) as file, connect() as connection:
        _check_sizes(source, file.metadata, columns)
        size = sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups))
        rows = batch_rows(file.metadata.num_rows, size)
        for batch in chain.from_iterable(map(_slices, file.iter_batches(rows, columns=columns))):
            texts = []
            for values in map(batch.column, columns):
                if pa.types.is_nested(values.type):
                    nested = connection.from_arrow(pa.table({"value": values}))
                    values = nested.select("to_json(value)").to_arrow_table()[0]
                # Through text, a 32-bit 0.7 stays 0.7 and does not slip into the bin below.
                texts.append(values.cast(pa.string()))
            yield batch_of(pa.arange(line, line + len(batch)), pa.nulls(len(batch), pa.string()), texts)
            line += len(batch)


def _slices(batch: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
    """Splits a batch so that its dictionary-encoded texts fit in memory once repeated for every row."""
    repeated = [values.dictionary for values in batch.columns if pa.types.is_dictionary(values.type)]
    longest = sum(pc.max(pc.binary_length(texts.cast(pa.string()))).as_py() or 0 for texts in repeated)
    rows = 1 + MOST_LINE_BYTES // (1 + longest)
    return (batch.slice(start, rows) for start in range(0, len(batch), rows))


def _check_sizes(source: Source, metadata: pq.FileMetaData, columns: Sequence[str]) -> None:
    starts = tuple(f"{name}." for name in columns)
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for chunk in map(group.column, range(group.num_columns)):
            if f"{chunk.path_in_schema}.".startswith(starts):
                called = f"The column {chunk.path_in_schema!r} of {source}"
                check_packing(called, chunk.total_compressed_size, chunk.total_uncompressed_size)
