"""Compares an import with earlier ones, to tell whether it is a repeat, and whether it is current."""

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

# These columns can differ between two imports of the same content.
INCIDENTAL_COLUMNS = ("folder_key", "episode_key", "file", "detail")


class History:
    """The earlier imports of a workspace.

    `batch` holds the fingerprints of this command's own imports, which never supersede each other.
    """

    def __init__(self, workspace: WorkspacePaths, batch: Set[str]) -> None:
        self.workspace = workspace
        self.retired = records.retired_keys(workspace)
        self._others = [m for m in records.standing(workspace) if m.fingerprint not in batch]

    def twin_of(self, kind: str, fingerprint: str) -> Manifest | None:
        """Returns the latest import of the same files with the same options: its "twin"."""
        twins = (m for m in records.manifests(self.workspace, kind) if m.fingerprint == fingerprint)
        return max(twins, key=lambda manifest: manifest.recorded_at, default=None)

    def reads_as_before(self, twin: Manifest, draft: Path) -> bool:
        """Whether a draft has the same rows as its twin. It may not, if a reader has been fixed since."""
        (folder,) = (f for f in self.workspace.record_folders(twin.kind) if records.manifest_of(f) == twin)
        with connect() as connection:
            return all(
                _has_same_rows(connection, file, draft / file.name)
                for file in folder.glob("*.parquet")
                if file.stem in tables() and file.stem != "manifest"
            )

    def has_moved_on_from(self, twin: Manifest, name: str) -> bool:
        """Whether importing the twin's content again is a new event that must be stored.

        An example is a suite that fails, then passes, then fails in the same way again.
        """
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
        """Whether a dataset that these labels name has gained a version since they were imported.

        A label that names no version applies to the current one.
        """
        rows = records.stored_rows(self.workspace, twin, "labels")
        named = {row.get("subject_name") for row in rows if row.get("subject_version") is None}
        versions = (m for m in self._others if m.kind in ("predictions", "ratings") and m.name in named)
        return any(version.recorded_at > twin.recorded_at for version in versions)

    def outranking(self, version: Manifest) -> Manifest | None:
        """Returns the current version of the dataset, or None if that is the given version."""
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
    """Whether two files have the same rows, in any order. Only the stored file's columns are compared."""
    try:
        columns = [name for name in pq.read_schema(stored).names if name not in INCIDENTAL_COLUMNS]
        digests = [
            connection.sql(sql("row_digest", file=file, columns=columns)).fetchall()
            for file in (stored, fresh)
        ]
    except (pa.ArrowException, duckdb.Error) as error:
        raise records.damaged(stored, error) from error
    return digests[0] == digests[1]
