"""The record store: immutable folders of flat Parquet tables, each whole or absent."""

import itertools
import json
import os
import secrets
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from shieldmart.errors import ShieldmartError
from shieldmart.store.configuration import STAMP_FORMAT
from shieldmart.store.fingerprint import fingerprint as hash_of
from shieldmart.store.record_format import format_version, tables
from shieldmart.store.workspace import WorkspacePaths

ARROW_TYPES = {
    "bigint": pa.int64(),
    "boolean": pa.bool_(),
    "double": pa.float64(),
    "int": pa.int32(),
    "string": pa.string(),
    "timestamp": pa.timestamp("us"),
}
IN_USE = "in_use"  # A lock file, which tells a live draft from one that a killed command left behind.
ABOUT_OTHERS = ("tombstones", "erasures")
SELDOM_REPEATED = ("line", "p", "score")


@cache
def schema_of(table: str) -> pa.Schema:
    return pa.schema((name, ARROW_TYPES[kind]) for name, kind in tables()[table].columns.items())


def table_of(name: str, rows: Iterable[Mapping[str, Any]]) -> pa.Table:
    return pa.Table.from_pylist(list(rows), schema_of(name))


def with_values(rows: pa.Table, **values: Any) -> pa.Table:
    """Returns the table with these columns set, each to an array or to one repeated value."""
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    for name, value in values.items():
        columns[name] = value if isinstance(value, pa.ChunkedArray) else pa.repeat(value, len(rows))
    return pa.table(columns)


def new_key() -> int:
    return secrets.randbits(63)


def now() -> datetime:
    """Returns the time in UTC without a zone, as records hold it. Every engine reads that the same way."""
    return datetime.now(UTC).replace(tzinfo=None)


@dataclass(frozen=True)
class Manifest:
    folder_key: int
    kind: str
    name: str
    observed_at: datetime
    recorded_at: datetime
    fingerprint: str | None
    shieldmart_version: str
    format_version: int
    checksums: str | None = None
    extends: int | None = None


def read_rows(file: Path) -> list[dict[str, Any]]:
    try:
        return list(pq.ParquetFile(file, page_checksum_verification=True).read().to_pylist())
    except (pa.ArrowException, OSError, ValueError) as error:
        raise damaged(file, error) from error


def damaged(file: Path, cause: object) -> ShieldmartError:
    return ShieldmartError(f"{file} is damaged ({str(cause).strip()}). Restore it, or move its folder away.")


def manifests(workspace: WorkspacePaths, kind: str = "[a-z]*") -> list[Manifest]:
    """Returns a manifest for each run or version. Appended folders are not listed separately."""
    return [m for m in map(manifest_of, workspace.record_folders(kind)) if m.extends is None]


def standing(workspace: WorkspacePaths, kind: str = "[a-z]*") -> list[Manifest]:
    retired = retired_keys(workspace)
    return [
        m for m in manifests(workspace, kind) if m.kind not in ABOUT_OTHERS and m.folder_key not in retired
    ]


def versions(workspace: WorkspacePaths, kind: str, name: str) -> list[Manifest]:
    """Returns the versions of a dataset that are not retired. The current one comes last."""
    return sorted((manifest for manifest in standing(workspace, kind) if manifest.name == name), key=recency)


def files_of(workspace: WorkspacePaths, base: Manifest, table: str) -> list[Path]:
    """Returns the files that hold a table of this run or version, including appended folders."""
    manifests = {folder: manifest_of(folder) for folder in workspace.record_folders(base.kind)}
    folders = [folder for folder, m in manifests.items() if base.folder_key in (m.folder_key, m.extends)]
    return [file for folder in folders for file in folder.glob(f"{table}.parquet")]


def stored_rows(workspace: WorkspacePaths, base: Manifest, table: str) -> list[dict[str, Any]]:
    """Reads a table of this run or version, including the rows that were appended to it."""
    return [row for file in files_of(workspace, base, table) for row in read_rows(file)]


def distinct_values(files: Iterable[Path], column: str) -> set[Any]:
    """The distinct values of a column in these record files, without NULL."""
    columns = (pq.read_table(file, columns=[column])[column] for file in files)
    return {value for values in columns for value in values.unique().drop_null().to_pylist()}


def manifest_of(folder: Path) -> Manifest:
    return _read_manifest(folder, (folder / "manifest.parquet").stat().st_ctime_ns)


@cache
def _read_manifest(folder: Path, changed_at: int) -> Manifest:
    """Reads a manifest. `changed_at` is only a cache key, for a folder that another has replaced."""
    file = folder / "manifest.parquet"
    try:
        (row,) = read_rows(file)
        if row["format_version"] > format_version():
            raise ShieldmartError(f"{folder} was written by a newer Shieldmart. Upgrade to read it.")
        return Manifest(**row)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(file, "it is not one row of a manifest") from error


class Draft:
    """A folder that is being written, out of sight of builds. `commit` stores it with one rename.

    If it `extends` another folder, its rows carry that folder's key, so the models see a single folder.
    """

    def __init__(self, workspace: WorkspacePaths, kind: str, scratch: Path, extends: int | None) -> None:
        self.workspace, self.kind, self.scratch, self.extends = workspace, kind, scratch, extends
        self.key = new_key()
        self.path = scratch / "folder"
        self.path.mkdir()
        self._writers: dict[str, pq.ParquetWriter] = {}

    def append(self, name: str, table: pa.Table) -> None:
        """Add rows to a table. Its folder key is filled in; other columns left out are NULL."""
        schema = schema_of(name)
        if name not in self._writers:
            # Building a dictionary of values that seldom repeat would double the time to write.
            repeating = [column.name for column in schema if column.name not in SELDOM_REPEATED]
            self._writers[name] = pq.ParquetWriter(
                self.path / f"{name}.parquet",
                schema,
                compression="zstd",
                use_dictionary=repeating,
                write_page_checksum=True,
            )
        columns = {column: pa.nulls(len(table)) for column in schema.names}
        columns |= dict(zip(table.column_names, table.columns, strict=True))
        columns["folder_key"] = pa.repeat(self.key if self.extends is None else self.extends, len(table))
        self._writers[name].write_table(pa.table(columns).select(schema.names).cast(schema), 250_000)

    def add(self, name: str, rows: Iterable[Mapping[str, Any]]) -> None:
        self.append(name, table_of(name, rows))

    def finish(self, name: str) -> None:
        """Closes a table's file, so that it can be read. A table that got no rows is written empty."""
        if name not in self._writers:
            self.add(name, [])
        self._writers[name].close()

    def take_back(self, name: str) -> Path:
        """Empties a table, to be written anew. Returns the file that has its rows so far."""
        self.finish(name)
        del self._writers[name]
        return (self.path / f"{name}.parquet").rename(self.scratch / f"{name}.parquet")

    def close(self) -> None:
        for table in tables().values():
            if table.is_in(self.kind, format_version()):
                self.finish(table.name)

    def commit(
        self,
        name: str,
        observed_at: datetime,
        fingerprint: str | None = None,
        is_repeat_of: Callable[[Manifest], bool] = lambda twin: True,
    ) -> Manifest:
        """Moves the folder into the store, and returns its manifest.

        If `is_repeat_of` accepts the latest folder with this fingerprint, nothing is stored, and that
        folder's manifest is returned.
        """
        self.close()
        shelf = self.workspace.records / self.kind
        shelf.mkdir(exist_ok=True)
        with FileLock(self.scratch.parent / "lock"):
            stored = manifests(self.workspace, self.kind) if fingerprint else []
            if twins := [manifest for manifest in stored if manifest.fingerprint == fingerprint]:
                twin = max(twins, key=lambda manifest: manifest.recorded_at)
                if is_repeat_of(twin):
                    return twin
            # A dataset's name is the user's text, so it stays out of the path.
            is_run = self.kind == "runs" and self.extends is None
            stem = name if is_run else now().strftime(STAMP_FORMAT)
            choices = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
            target = shelf / next(choice for choice in choices if not (shelf / choice).exists())
            name = target.name if is_run else name
            written_by = (version("shieldmart"), format_version())
            manifest = self.seal(
                Manifest(
                    self.key,
                    self.kind,
                    name,
                    observed_at,
                    now(),
                    fingerprint,
                    *written_by,
                    None,
                    self.extends,
                )
            )
            self.path.rename(target)
            sync_folder(shelf)
        return manifest

    def seal(self, manifest: Manifest) -> Manifest:
        """Writes the manifest, with the checksums of the finished files, and waits until all is on disk."""
        files = sorted(set(self.path.iterdir()) - {self.path / "manifest.parquet"})
        manifest = replace(manifest, checksums=json.dumps({file.name: hash_of([file]) for file in files}))
        rows = table_of("manifest", [vars(manifest)])
        pq.write_table(rows, self.path / "manifest.parquet", write_page_checksum=True)
        for file in self.path.iterdir():
            sync_file(file)
        sync_folder(self.path)
        return manifest


@contextmanager
def draft(workspace: WorkspacePaths, kind: str, extends: int | None = None) -> Iterator[Draft]:
    workspace.incoming.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=workspace.incoming) as scratch, FileLock(Path(scratch, IN_USE)):
        yield Draft(workspace, kind, Path(scratch), extends)


def retired_keys(workspace: WorkspacePaths) -> set[int]:
    files = (folder / "tombstones.parquet" for folder in workspace.record_folders("tombstones"))
    return {row["retired_folder_key"] for file in files for row in read_rows(file)}


def current(workspace: WorkspacePaths, name: str, kind: str | None) -> Manifest:
    """Returns the run of this name, or the dataset's current version."""
    # A policy has the name of its dataset, and is meant only if its kind is given.
    named = [
        m for m in standing(workspace, kind or "[a-z]*") if m.name == name and (kind or m.kind != "policies")
    ]
    if not named:
        raise ShieldmartError(
            f"Nothing named {name!r} is left to retire. The marts `runs` and `datasets` list the names."
        )
    if len(kinds := sorted({m.kind for m in named})) > 1:
        raise ShieldmartError(f"{name!r} names {' and '.join(kinds)}. Pick one with --kind.")
    return max(named, key=recency)


def recency(manifest: Manifest) -> tuple[datetime, datetime]:
    return manifest.observed_at, manifest.recorded_at


def retire(workspace: WorkspacePaths, name: str, kind: str | None) -> Manifest:
    """Withdraw a run, or the current version of a dataset, by appending a tombstone."""
    withdrawn = current(workspace, name, kind)
    with draft(workspace, "tombstones") as folder:
        folder.add("tombstones", [{"retired_folder_key": withdrawn.folder_key}])
        folder.commit(name, now())
    return withdrawn


def sync_file(path: Path) -> None:
    _sync(path, os.O_RDWR)  # Windows syncs only what is open for writing.


def sync_folder(path: Path) -> None:
    with suppress(OSError):  # Windows, and some network file systems, cannot.
        _sync(path, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
