"""The imports that read one flat file: labels, predictions, ratings and cases."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.fields import Field, as_grade
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.receipt import Receipt, settle
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.workspace import Workspace

LABEL = (
    Field("label", "flag", is_needed=True),
    Field("label_key", "word", "key"),
    Field("run_name"),
    Field("episode_id", source="run_id", is_needed="label_key is null"),
    Field("step", "whole", is_needed="label_key is null"),
    Field("action", is_needed="label_key is null"),
    Field("rule_text", "id", "rule", is_needed="label_key is null"),
    Field("labeler"),
    Field("labelled_at", "time", "ts"),
)
CASE = (
    Field("case_id", is_needed=True),
    Field("type", "word", is_needed=True),
    Field("mode", "keyword"),
    Field("status", "word", is_needed=True),
    *(Field(name, "amount") for name in ("elapsed_ms", "max_ms", "cost_usd")),
    *(Field(name) for name in ("question", "expectation")),
)


@dataclass(frozen=True)
class Destination:
    workspace: Workspace
    as_of: datetime | None
    is_strict: bool

    @contextmanager
    def dataset(self, kind: str, name: str, files: Sequence[Path | None], *options: Any) -> Iterator[Receipt]:
        """Stores what the block writes, unless it fails."""
        with records.draft(self.workspace, kind) as folder:
            receipt = Receipt(folder, name, fingerprint(files, name, self.as_of, *options), self.as_of)
            yield receipt
            settle([receipt], self.is_strict)


def with_values(rows: pa.Table, **values: Any) -> pa.Table:
    """Sets columns, each to an array or to one value."""
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    for name, value in values.items():
        columns[name] = value if isinstance(value, pa.ChunkedArray) else pa.repeat(value, len(rows))
    return pa.table(columns)


def import_labels(destination: Destination, files: Sequence[Path]) -> None:
    with ExitStack() as stack:
        receipts = []
        for file in files:
            folder = stack.enter_context(records.draft(destination.workspace, "labels"))
            receipts.append(
                Receipt(folder, file.name, fingerprint([file], destination.as_of), destination.as_of)
            )
            for rows in FlatFile(file, LABEL).batches(receipts[-1]):
                folder.append("labels", with_values(rows, labeler=pc.fill_null(rows["labeler"], "human")))
        settle(receipts, destination.is_strict)


def import_predictions(
    destination: Destination,
    file: Path,
    name: str,
    judges: Sequence[str],
    positive: str | None,
    columns: Mapping[str, str | None],
) -> None:
    """`columns` gives the user's names for label, rule_group and cluster."""
    kinds = {"label": "flag" if positive is None else "grade"}
    fields = [
        *(Field(f"p{index}", "number", judge) for index, judge in enumerate(judges)),
        *(Field(own, kinds.get(own, "text"), theirs) for own, theirs in columns.items() if theirs),
    ]
    with destination.dataset("predictions", name, [file], judges, positive, columns) as receipt:
        has_positive = False
        for rows in FlatFile(file, fields, [field.called for field in fields]).batches(receipt):
            label = rows["label"] if positive is None else pc.equal(rows["label"], as_grade(positive))
            has_positive |= bool(pc.any(label).as_py())
            for index, judge in enumerate(judges):
                judged = with_values(
                    rows, judge=judge, p=rows[f"p{index}"], label=label, label_source="imported"
                )
                receipt.folder.append("predictions", judged)
        if positive is not None and not has_positive:
            click.echo(
                f"Warning: no label is {positive!r}, so every row is a negative. Check --positive.", err=True
            )


def import_ratings(
    destination: Destination, file: Path, name: str, item: str, raters: Sequence[str], criterion: str | None
) -> None:
    keys = [
        Field(own, "text", theirs, is_needed=True)
        for own, theirs in (("item", item), ("criterion", criterion))
        if theirs
    ]
    grades = [Field(f"grade{index}", "grade", rater) for index, rater in enumerate(raters)]
    with destination.dataset("ratings", name, [file], item, raters, criterion) as receipt:
        for rows in FlatFile(file, [*keys, *grades], raters, unique=keys).batches(receipt):
            for grade in grades:
                receipt.folder.append(
                    "ratings", with_values(rows, rater=grade.called, grade=rows[grade.name])
                )


def import_cases(
    destination: Destination, file: Path, suite: str, provenance: Mapping[str, str | None]
) -> None:
    with destination.dataset("cases", suite, [file], provenance) as receipt:
        receipt.is_pinned = bool(provenance["commit_id"])
        receipt.folder.add("suite_run", [provenance])
        for rows in FlatFile(file, CASE, unique=CASE[:1]).batches(receipt):
            receipt.folder.append("cases", rows)
