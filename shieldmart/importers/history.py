"""How an import stands to those before it."""

import re
from collections.abc import Set
from typing import Any

from shieldmart.store import records
from shieldmart.store.records import Manifest
from shieldmart.store.workspace import Workspace


class History:
    """`batch` holds the fingerprints of one command's imports, none of which supersedes another."""

    def __init__(self, workspace: Workspace, batch: Set[str]) -> None:
        self.workspace = workspace
        self.retired = records.retired_keys(workspace)
        self._others = [
            manifest
            for manifest in records.manifests(workspace)
            if manifest.folder_key not in self.retired and manifest.fingerprint not in batch
        ]

    def has_moved_on_from(self, twin: Manifest, name: str) -> bool:
        """Whether the same content, imported again under this name, is news: a suite that fails once more."""
        if twin.folder_key in self.retired:
            return twin.kind == "cases"
        later = [m for m in self._others if m.kind == twin.kind and m.recorded_at > twin.recorded_at]
        if twin.kind != "runs":
            return any(manifest.name == name for manifest in later)
        # A run whose name is taken gets a number.
        namesakes = [m for m in later if re.fullmatch(rf"{re.escape(name)}(-\d+)?", m.name)]
        return any(self._configuration(manifest) == self._configuration(twin) for manifest in namesakes)

    def outranking(self, version: Manifest) -> Manifest | None:
        """The current version of a dataset, unless it is this one."""
        if version.kind in ("runs", "labels"):
            return None
        rivals = [m for m in self._others if (m.kind, m.name) == (version.kind, version.name)]
        newest = max([version, *rivals], key=records.recency)
        return None if newest == version else newest

    def _configuration(self, run: Manifest) -> tuple[Any, ...]:
        (row,) = records.read_rows(self.workspace.records / "runs" / run.name / "run.parquet")
        return row["experiment"] or row["model"], row["label"]
