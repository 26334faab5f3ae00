"""How an import stands to those before it."""

import re
from collections.abc import Set
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from shieldmart.importers.fields import connect
from shieldmart.importers.statements import sql
from shieldmart.store import records
from shieldmart.store.record_format import tables
from shieldmart.store.records import Manifest
from shieldmart.store.workspace import WorkspacePaths

# These differ between two readings that say the same.
INCIDENTAL_COLUMNS = ("folder_key", "episode_key", "file", "detail")


class History:
    """`batch` holds the fingerprints of one command's imports, none of which supersedes another."""

    def __init__(self, workspace: WorkspacePaths, batch: Set[str]) -> None:
        self.workspace = workspace
        self.retired = records.retired_keys(workspace)
        self._others = [m for m in records.standing(workspace) if m.fingerprint not in batch]

    def twin_of(self, kind: str, fingerprint: str) -> Manifest | None:
        """The latest import of the same files with the same options."""
        twins = (m for m in records.manifests(self.workspace, kind) if m.fingerprint == fingerprint)
        return max(twins, key=lambda manifest: manifest.recorded_at, default=None)

    def reads_as_before(self, twin: Manifest, draft: Path) -> bool:
        """Whether a draft holds the rows of its twin. A release that reads a file better makes it not."""
        (folder,) = (f for f in self.workspace.record_folders(twin.kind) if records.manifest_of(f) == twin)
        with connect() as connection:
            return all(
                _has_same_rows(connection, file, draft / file.name)
                for file in folder.glob("*.parquet")
                if file.stem in tables() and file.stem != "manifest"
            )

    def has_moved_on_from(self, twin: Manifest, name: str) -> bool:
        """Whether the same content, imported again under this name, is news: a suite that fails once more."""
        if twin.folder_key in self.retired:
            return twin.kind == "cases"
        later = [m for m in self._others if m.kind == twin.kind and m.recorded_at > twin.recorded_at]
        if twin.kind != "runs":
            return any(manifest.name == name for manifest in later) or self._is_about_newer_version(twin)
        # A run whose name is taken gets a number.
        namesakes = [m for m in later if re.fullmatch(rf"{re.escape(name)}(-\d+)?", m.name)]
        runs = [run_row(self.workspace, manifest) for manifest in (twin, *namesakes)]
        own, *others = map(experiment_and_configuration, runs)
        return own in others

    def _is_about_newer_version(self, twin: Manifest) -> bool:
        """A label that names no version is about the current one, which may have changed since."""
        rows = records.stored_rows(self.workspace, twin, "labels")
        named = {row.get("subject_name") for row in rows if row.get("subject_version") is None}
        versions = (m for m in self._others if m.kind in ("predictions", "ratings") and m.name in named)
        return any(version.recorded_at > twin.recorded_at for version in versions)

    def outranking(self, version: Manifest) -> Manifest | None:
        """The current version of a dataset, unless it is this one."""
        if version.kind in ("runs", "labels"):
            return None
        rivals = [m for m in self._others if (m.kind, m.name) == (version.kind, version.name)]
        newest = max([version, *rivals], key=records.recency)
        return None if newest == version else newest


def run_row(workspace: WorkspacePaths, run: Manifest) -> dict[str, Any]:
    (row,) = records.read_rows(workspace.records / "runs" / run.name / "run.parquet")
    return row


def experiment_and_configuration(run: dict[str, Any]) -> tuple[str, str]:
    """A newer run replaces an older one that has the same experiment and configuration."""
    return run["experiment"] or run["model"], run["label"]


def _has_same_rows(connection: duckdb.DuckDBPyConnection, stored: Path, fresh: Path) -> bool:
    """In any order, and in the columns that the stored file has."""
    try:
        columns = [name for name in pq.read_schema(stored).names if name not in INCIDENTAL_COLUMNS]
        digests = [
            connection.sql(sql("row_digest", file=file, columns=columns)).fetchall()
            for file in (stored, fresh)
        ]
    except (pa.ArrowException, duckdb.Error) as error:
        raise records.damaged(stored, error) from error
    return digests[0] == digests[1]
