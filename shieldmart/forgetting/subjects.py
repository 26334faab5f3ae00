"""Finds the record folders that a dataset's or experiment's name refers to."""

from dataclasses import dataclass
from pathlib import Path

from shieldmart.errors import ShieldmartError
from shieldmart.importers.erasing import experiment_of
from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.words import counted, joined, quoted

NOUNS = {
    "predictions": "dataset",
    "runs": "experiment",
    "ratings": "graded dataset",
    "cases": "suite",
    "reviews": "gate",
}


@dataclass(frozen=True)
class Subject:
    workspace: WorkspacePaths
    kind: str
    name: str
    folders: list[Path]  # of every version or run, retired or not, with what was appended to it

    def __str__(self) -> str:
        return f"the {NOUNS[self.kind]} {self.name}"

    @property
    def extent(self) -> str:
        bases = sum(records.manifest_of(folder).extends is None for folder in self.folders)
        return counted(bases, "run" if self.kind in ("runs", "cases") else "version")

    @property
    def names(self) -> set[str]:
        """The names that a label may use for the subject: its own, or those of its runs."""
        return {records.manifest_of(folder).name for folder in self.folders}

    @property
    def current_key(self) -> int:
        """The folder key of the current version, or of the newest if all are retired."""
        standing = records.versions(self.workspace, self.kind, self.name)
        return max(standing or map(records.manifest_of, self.folders), key=records.recency).folder_key

    def files(self, table: str) -> list[Path]:
        return [file for folder in self.folders for file in folder.glob(f"{table}.parquet")]


def find_subject(workspace: WorkspacePaths, name: str, kind: str | None) -> Subject:
    names = {each: _names(workspace, each) for each in ([kind] if kind else NOUNS)}
    found = [
        Subject(workspace, each, name, folders)
        for each, of_kind in names.items()
        if (folders := [folder for folder, its_name in of_kind.items() if its_name == name])
    ]
    if not found:
        known = quoted(sorted({each for of_kind in names.values() for each in of_kind.values()})) or "none"
        raise ShieldmartError(f"No dataset or experiment is named {name!r}. There are: {known}.")
    if len(found) > 1:
        raise ShieldmartError(
            f"{name!r} names {joined([each.kind for each in found])}. Pick one with --kind."
        )
    return found[0]


def _names(workspace: WorkspacePaths, kind: str) -> dict[Path, str]:
    manifests = {folder: records.manifest_of(folder) for folder in workspace.record_folders(kind)}
    if kind != "runs":
        return {folder: manifest.name for folder, manifest in manifests.items()}
    experiments = {
        m.folder_key: experiment_of(folder) for folder, m in manifests.items() if m.extends is None
    }
    return {folder: experiments.get(m.extends or m.folder_key, "") for folder, m in manifests.items()}
