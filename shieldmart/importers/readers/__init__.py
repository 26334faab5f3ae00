"""One reader per format. Each is a function `read(source, fields, scratch) -> Rows`."""

from collections.abc import Sequence
from pathlib import Path

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field
from shieldmart.importers.readers import (
    delimited,
    inspect_log,
    json_rows,
    junit,
    parquet,
    promptfoo,
    workbook,
)
from shieldmart.importers.readers.columns import Rows
from shieldmart.importers.source import Source

READERS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), json_rows.read),
    **dict.fromkeys((".xlsx", ".xlsm"), workbook.read),
    ".parquet": parquet.read,
    ".xml": junit.read,
}


def read(source: Source, fields: Sequence[Field], scratch: Path) -> Rows:
    """The file's extension picks the reader, and an unknown one means CSV. `scratch` is for copies."""
    if source.suffix in (".xls", ".xlsb", ".ods", ".numbers", ".zip"):
        raise ShieldmartError(f"{source} is a {source.suffix} file. Save the table as .xlsx or as CSV UTF-8.")
    if source.rows:
        return json_rows.read(source, fields, scratch)
    if inspect_log.is_log(source):
        return inspect_log.read(source, fields, scratch)
    if promptfoo.is_output(source) and any(field.name == "case_id" for field in fields):
        return promptfoo.read(source, fields, scratch)
    return READERS.get(source.suffix, delimited.read)(source, fields, scratch)
