"""`import cases`: one run of a golden set."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.destination import Destination
from shieldmart.importers.fields import Field
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.source import Source
from shieldmart.store.records import with_values

CASE = (
    Field("case_id", is_needed=True),
    Field("type", "word", is_needed=True),
    Field("mode", "keyword"),
    Field("status", "word", is_needed=True),
    *(Field(name, "amount") for name in ("elapsed_ms", "max_ms", "cost_usd")),
    *(Field(name) for name in ("question", "expectation")),
)


def import_cases(
    destination: Destination,
    source: Source,
    suite: str,
    provenance: Mapping[str, str | None],
    max_ms: float | None,
) -> Receipt:
    """Imports one run of a suite. Values in `provenance` override those that the file states."""
    with destination.dataset("cases", suite, [source], provenance, max_ms=max_ms) as receipt:
        file = FlatFile(source, CASE, receipt, unique=CASE[:1])
        run = {**file.provenance, **{name: value for name, value in provenance.items() if value is not None}}
        receipt.is_pinned = bool(run.get("commit_id"))
        receipt.folder.add("suite_run", [run])
        for rows in file.batches():
            receipt.folder.append(
                "cases",
                with_values(rows, max_ms=pc.coalesce(rows["max_ms"], pa.scalar(max_ms, pa.float64()))),
            )
    return receipt
