"""Finds the item that each label of a file is about, even where a spreadsheet has changed its id."""

from collections import Counter
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import connect
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.statements import open_files, sql
from shieldmart.notices import warn
from shieldmart.store import records
from shieldmart.store.records import Manifest, with_values
from shieldmart.words import counted

# By kind of record: the tables to open, and a query for its items under the ids that `sample` writes.
ITEMS = {
    "predictions": (
        ("items", "predictions"),
        """
        select coalesce(item_id, 'line ' || line) as item_id, text from items
        union all select 'line ' || line, null from predictions
        where line in (select try_cast(item_id[6:] as bigint) from given where item_id ^@ 'line ')
        """,
    ),
    "ratings": (
        ("rubric_items",),
        "select coalesce(item_id, 'line ' || line) as item_id, text from rubric_items",
    ),
    "runs": (
        ("steps", "candidates"),
        """
        select episode_id || ' step ' || step || if(rank > 0, ' candidate ' || rank, '') as item_id,
            null::text as text
        from steps join candidates using (episode_key, step)
        """,
    ),
}
SUBJECTS = """
    select subject_name, subject_version, rule_text is not null, list(line)
    from labels where label_key is null and episode_id is null group by all order by min(line)
"""


class Matching:
    """Checks that each label matches an item, and fixes its id. The build decides which label counts."""

    def __init__(self, receipt: Receipt) -> None:
        self._receipt, self._workspace = receipt, receipt.folder.workspace
        self._found_by: Counter[str | None] = Counter()
        self._first_lost = ""
        self._has_places = False

    def matched(self, labels: pa.Table) -> Iterator[pa.Table]:
        """Yields the labels to store.

        A label is set aside if its text contradicts the item with its id, and identifies no other single
        item.
        """
        with connect(self._receipt.folder.scratch) as connection:
            connection.register("labels", labels := labels.sort_by("line"))
            for name, version, has_rule, lines in connection.sql(SUBJECTS).fetchall():
                given = labels.filter(pc.is_in(labels["line"], pa.array(lines)))
                yield self._by_id(connection, given, self._subject(name, version, has_rule))
            by_place = labels.filter(pc.field("label_key").is_valid() | pc.field("episode_id").is_valid())
            if len(by_place):
                self._count_checks(connection, by_place)
                yield by_place

    def _subject(self, name: str, version: str | None, has_rule: bool) -> Manifest | None:
        """Finds what a label is about. If kinds share the name, a label with a rule means a rubric or run."""
        for kind in ("ratings", "runs", "predictions") if has_rule else ("predictions", "runs", "ratings"):
            stored = [each for each in records.manifests(self._workspace, kind) if each.name == name]
            if stored and version and kind != "runs":
                stored.sort(key=lambda each: (each.recorded_at, each.folder_key))
                return {f"{n}": each for n, each in enumerate(stored, 1)}.get(version.removesuffix(".0"))
            if stored:
                return (records.versions(self._workspace, kind, name) or stored)[-1]
        return None

    def _by_id(self, connection: DuckDBPyConnection, given: pa.Table, subject: Manifest | None) -> pa.Table:
        tables, items = ITEMS[subject.kind if subject else "predictions"]
        for table in tables:
            open_files(
                connection, table, table, records.files_of(self._workspace, subject, table) if subject else []
            )
        connection.register("given", given)
        connection.execute(f"create or replace temporary view stored as {items}")
        found = connection.execute(sql("label_items")).to_arrow_table()
        self._found_by.update(found["found_by"].to_pylist())
        for lost in given.filter(pc.is_null(found["found_by"]))[: 0 if self._first_lost else 1].to_pylist():
            version = f" in version {lost['subject_version']}" if lost["subject_version"] else ""
            what = f"has no item {lost['item_id']!r}" if subject else "is not in this workspace"
            self._first_lost = f"On line {lost['line']}, {lost['subject_name']!r}{version} {what}."
        is_clash = pc.fill_null(pc.equal(found["found_by"], "clash"), False)
        detail = "its text is not that of the item with its id, and tells no other item apart"
        self._receipt.set_aside(with_values(given.filter(is_clash), reason="wrong_type", detail=detail))
        self._receipt.taken -= pc.sum(is_clash).as_py()
        return with_values(given, item_id=found["item_id"]).filter(pc.invert(is_clash))

    def _count_checks(self, connection: DuckDBPyConnection, given: pa.Table) -> None:
        runs = list(self._workspace.record_folders("runs"))
        for table in ("steps", "candidates", "checks"):
            open_files(connection, table, table, [folder / f"{table}.parquet" for folder in runs])
        connection.register("given", given)
        ((count,),) = connection.sql(sql("labelled_checks")).fetchall()
        self._found_by.update({"place": count, None: len(given) - count})
        self._has_places = True

    def tell(self) -> None:
        """Reports how many labels matched an item, and refuses the file if none did.

        Labels given by key or by step are never refused, since their run may be imported later.
        """
        total, lost, by_text = self._found_by.total(), self._found_by[None], self._found_by["text"]
        matched = total - lost - self._found_by["clash"]
        if lost and not (matched or self._has_places):
            raise ShieldmartError(
                f"No label of {self._receipt.name} matches an item, so nothing was stored. "
                f"{self._first_lost} Import the items first. If a spreadsheet has changed the ids, "
                "keep the column shieldmart_key that `sample` writes."
            )
        if lost:
            unmatched = f"{counted(lost, 'label')} of {self._receipt.name} matched no item."
            warn(f"{unmatched} {self._first_lost}".strip())
        how = f", {by_text:,} of them by their text" * bool(by_text)
        self._receipt.remarks.append(f"{matched:,} of {total:,} matched an item{how}.")
