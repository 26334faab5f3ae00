"""Converts a reader's rows to their declared types, and sets aside the rows that cannot be used."""

from collections.abc import Callable, Iterator, Sequence

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers import readers
from shieldmart.importers.fields import Field, connect
from shieldmart.importers.readers.columns import columns_of
from shieldmart.importers.readers.limits import MOST_LINE_BYTES, TOO_LONG
from shieldmart.importers.receipt import Receipt, vet
from shieldmart.importers.source import Source
from shieldmart.importers.statements import sql
from shieldmart.notices import Ticker
from shieldmart.store.quoting import identifier
from shieldmart.store.records import with_values


class FlatFile:
    """A file with one row per item. The import is refused if two rows share their `unique` fields."""

    def __init__(
        self,
        source: Source,
        fields: Sequence[Field],
        receipt: Receipt,
        unique: Sequence[Field] = (),
        set_aside: Callable[[pa.Table], None] | None = None,
    ) -> None:
        """`set_aside` is called with the unusable rows, including whichever values could be read."""
        self._set_aside = set_aside or receipt.set_aside
        self._source, self._fields, self._receipt, self._unique = source, fields, receipt, unique
        self._rows = readers.read(source, fields, receipt.folder.scratch)
        self.provenance = self._rows.provenance

    def batches(self) -> Iterator[pa.Table]:
        """Yields the usable rows, typed and with `file` and `line`. The others are set aside."""
        places = self._rows.places
        query = sql(
            "flat_rows",
            fields=self._fields,
            places=places,
            columns=columns_of(places),
            most_bytes=MOST_LINE_BYTES,
            too_long=TOO_LONG,
        )
        unseen_paths = [
            field
            for field in self._fields
            if field.needs_column and any(place.pointer or place.entry for place in places[field.name])
        ]
        ticker = Ticker()
        with connect(self._receipt.folder.scratch if self._unique else None) as connection:
            connection.execute("set variable has_decimal_commas = ?", [self._rows.has_decimal_commas])
            connection.execute("create table keys (key text[], line bigint)")
            for batch in filter(len, self._rows.batches):
                connection.register("batch", batch)
                rows = with_values(connection.sql(query).to_arrow_table(), file=self._source.name)
                self._keep_keys(connection, rows)
                unseen_paths = [field for field in unseen_paths if not _has_value(rows, field)]
                yield self._sound(rows)
                ticker.show(f"Read {self._receipt.taken:,} rows of {self._source}")
            self._refuse_repeats(connection)
        if unseen_paths and self._receipt.taken:
            raise ShieldmartError(
                f"No row of {self._source} has a value at {unseen_paths[0].called!r}. Check the path's keys."
            )

    def whole(self, is_strict: bool) -> pa.Table:
        """Reads all rows at once, so that every fault is found before money is spent on judging."""
        batches = list(self.batches())
        vet([self._receipt], is_strict)
        return pa.concat_tables(batches)

    def _sound(self, rows: pa.Table) -> pa.Table:
        if rows["problem"].null_count < len(rows):
            is_sound = pc.is_null(rows["problem"])
            self._set_aside(self._problems(rows.filter(pc.invert(is_sound))))
            rows = rows.filter(is_sound)
        self._receipt.taken += len(rows)
        return rows

    def _problems(self, rows: pa.Table) -> pa.Table:
        """Prepares unusable rows for storing. A malformed line keeps no values: they may be misaligned."""
        is_malformed = pc.equal(rows["problem"], "malformed_line")
        values = {field.name: pc.if_else(is_malformed, None, rows[field.name]) for field in self._fields}
        return with_values(rows, **values | {"reason": rows["problem"]})

    def _keep_keys(self, connection: duckdb.DuckDBPyConnection, rows: pa.Table) -> None:
        if names := [identifier(field.name) for field in self._unique]:
            whole = connection.from_arrow(rows).filter(" and ".join(f"{name} is not null" for name in names))
            whole.select(f"[{', '.join(names)}], line").insert_into("keys")

    def _refuse_repeats(self, connection: duckdb.DuckDBPyConnection) -> None:
        for key, first, second in connection.sql(sql("first_repeat")).fetchall():
            raise ShieldmartError(
                f"{self._source} has {' / '.join(map(repr, key))} twice, on lines {first} and {second}. "
                "Keep the one that should count."
            )


def _has_value(rows: pa.Table, field: Field) -> bool:
    columns = {field.name, f"{field.name}_problem"} & set(rows.column_names)
    return any(rows[name].null_count < len(rows) for name in columns)
