"""`import labels`: ground truth for checks and rows that came without it."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.destination import Destination, import_fingerprint
from shieldmart.importers.fields import Field, connect
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.label_items import Matching
from shieldmart.importers.label_values import Shares, at_least
from shieldmart.importers.labelers import declare_labelers
from shieldmart.importers.receipt import Receipt, settle
from shieldmart.importers.source import Source
from shieldmart.importers.statements import open_files, sql
from shieldmart.store import records
from shieldmart.store.records import with_values
from shieldmart.words import counted

HAS_ID = "subject_name is not null and item_id is not null"
HAS_PLACE_ALONE = f"label_key is null and not ({HAS_ID})"
NO_ITEM = "it names no item: give dataset and id, or else run_id"
LABEL = (
    # A file from `shieldmart sample` may come back half done.
    Field("label", "flag", is_named=True, is_needed=f"not ({HAS_ID})"),
    Field("shieldmart_key"),
    Field("subject_name", "keyed_dataset", "shieldmart_key", fallbacks=("dataset",)),
    Field("subject_version", source="version"),
    Field("item_id", "keyed_id", "shieldmart_key", fallbacks=("id",)),
    Field("text", "id"),
    Field("label_key", "word", "key"),
    Field("run_name"),
    Field("episode_id", source="run_id", is_needed=HAS_PLACE_ALONE, lack=NO_ITEM),
    Field("step", "whole", is_needed=HAS_PLACE_ALONE),
    Field("action", is_needed=HAS_PLACE_ALONE),
    Field("rule_text", "cell", "rule", is_needed=HAS_PLACE_ALONE),
    Field("labeler"),
    Field("labelled_at", "time", "ts"),
)


def import_labels(
    destination: Destination,
    sources: Sequence[Source],
    labelers: str | None,
    is_ruling: bool,
    label_at: float | None,
) -> list[Receipt]:
    with ExitStack() as stack:
        receipts = []
        for source in sources:
            folder = stack.enter_context(records.draft(destination.workspace, "labels"))
            digest = import_fingerprint(
                [source], destination.as_of, is_ruling=is_ruling, label_at=label_at is not None and [label_at]
            )
            receipts.append(Receipt(folder, source.name, digest, destination.as_of))
            _take_labels(source, receipts[-1], is_ruling, label_at)
        declare_labelers(receipts, labelers)
        _tell_disputes(receipts, is_ruling)
        settle(receipts, destination.is_strict)
    return receipts


def _tell_disputes(receipts: Sequence[Receipt], is_ruling: bool) -> None:
    with connect() as connection:
        open_files(connection, "labels", "labels", [r.folder.path / "labels.parquet" for r in receipts])
        ((disputed, clash),) = connection.sql(sql("label_disputes")).fetchall()
    if clash:
        raise ShieldmartError(
            f"Nothing was stored, since lines {clash['first']} and {clash['last']} of {clash['file']} give "
            "one item opposite labels, with no labeler or time to tell them apart. If they are two people's "
            "votes, name each in a column `labeler`. If one corrects the other, keep that one."
        )
    if disputed and not is_ruling:
        receipts[0].say(
            f"Labelers disagree on {counted(disputed, 'item')}. The majority is the label, and a tie is a "
            "violation. The mart item_labels lists the disputed items, and `import labels --ruling` "
            "settles them."
        )


def _take_labels(source: Source, receipt: Receipt, is_ruling: bool, label_at: float | None) -> None:
    def set_aside(problems: pa.Table) -> None:
        shares.add(problems)
        receipt.set_aside(with_values(problems, label=None) if label_at is not None else problems)

    skipped, shares, matching = 0, Shares(), Matching(receipt)
    fields = LABEL if label_at is None else (replace(LABEL[0], kind="number"), *LABEL[1:])
    for rows in FlatFile(source, fields, receipt, set_aside=set_aside).batches():
        label = rows["label"] if label_at is None else at_least(rows["label"], label_at)
        skipped += label.null_count
        given = {
            "labeler": pc.fill_null(rows["labeler"], "human"),
            "has_key": pc.is_valid(rows["shieldmart_key"]),
        }
        rows = with_values(rows, label=label, is_ruling=is_ruling, **given).filter(pc.is_valid(label))
        for labels in matching.matched(rows):
            receipt.folder.append("labels", labels)
    shares.check(receipt.taken)
    matching.tell()
    receipt.taken -= skipped
    if skipped and not (receipt.taken or receipt.problems):
        raise ShieldmartError(f"Every label in {source} is empty. Write true for a violation, or else false.")
    if skipped:
        receipt.say(f"Skipped {counted(skipped, 'row')} of {source} whose label is empty.")
