"""Refuses records that have changed since they were written: missing, duplicated or damaged."""

import json
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from shieldmart.errors import ShieldmartError
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.record_format import tables


def check_folders(files: Sequence[Path]) -> None:
    """Checks that each folder has all its tables, is not duplicated, and has the folder that it extends."""
    present = set(files)
    folders_by_key: dict[int, Path] = {}

    def require(file: Path) -> None:
        if file not in present:
            raise ShieldmartError(f"{file} is missing. Restore it, or move its folder away.")

    for folder in sorted({file.parent for file in files}):
        require(folder / "manifest.parquet")
        manifest = records.manifest_of(folder)
        if (first := folders_by_key.setdefault(manifest.folder_key, folder)) != folder:
            raise ShieldmartError(
                f"{first} and {folder} are copies of one record folder. Move one out of records/."
            )
        for table in tables().values():
            if table.is_in(manifest.kind, manifest.format_version):
                require(folder / f"{table.name}.parquet")

    for folder in folders_by_key.values():
        manifest = records.manifest_of(folder)
        if manifest.extends is not None and manifest.extends not in folders_by_key:
            raise ShieldmartError(
                f"{folder} was appended to {manifest.name!r}, whose first folder is missing. "
                "Restore that, or move this one away too."
            )


def verify(file: Path) -> None:
    """Verifies a file's checksum. DuckDB checks none, and would read a flipped bit as another number."""
    checksums = json.loads(records.manifest_of(file.parent).checksums or "{}")
    if file.name not in checksums:
        _verify_pages(file)
    elif fingerprint([file]) != checksums[file.name]:
        raise records.damaged(file, "its checksum is not the one in its manifest")


def _verify_pages(file: Path) -> None:
    """Verifies a file that has no stored checksum: a manifest, or any file of format 1.

    Page checksums do not cover the file's footer, so the column names are checked too.
    """
    try:
        parquet = pq.ParquetFile(file, page_checksum_verification=True)
        parquet.scan_contents()
        unknown = set(parquet.schema_arrow.names) - tables()[file.stem].columns.keys()
    except (pa.ArrowException, OSError, ValueError) as error:
        raise records.damaged(file, error) from error
    if unknown:
        raise records.damaged(file, f"it has the unknown column {min(unknown)!r}")
