"""`import labels`: ground truth for checks that were logged without it."""

from collections.abc import Sequence
from contextlib import ExitStack

import pyarrow.compute as pc

from shieldmart.importers.destination import Destination, import_fingerprint
from shieldmart.importers.fields import Field
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.receipt import Receipt, settle
from shieldmart.importers.source import Source
from shieldmart.store import records
from shieldmart.store.records import with_values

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


def import_labels(destination: Destination, sources: Sequence[Source]) -> None:
    with ExitStack() as stack:
        receipts = []
        for source in sources:
            folder = stack.enter_context(records.draft(destination.workspace, "labels"))
            digest = import_fingerprint([source], destination.as_of)
            receipts.append(Receipt(folder, source.name, digest, destination.as_of))
            for rows in FlatFile(source, LABEL, receipts[-1]).batches():
                folder.append("labels", with_values(rows, labeler=pc.fill_null(rows["labeler"], "human")))
        settle(receipts, destination.is_strict)
