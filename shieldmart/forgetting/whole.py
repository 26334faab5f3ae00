"""Removes a dataset or an experiment, with its labels and its policies."""

from pathlib import Path

from shieldmart.forgetting.subjects import Subject
from shieldmart.store import records
from shieldmart.store.answers import open_answers
from shieldmart.store.record_format import Row
from shieldmart.store.rewriting import remove, rewriting
from shieldmart.words import counted

SCOPES = {"predictions": "dataset", "runs": "pooled"}  # the scope of a policy, by the kind of its subject


class Removal:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._workspace, self._names = subject, subject.workspace, subject.names
        self._episodes = records.distinct_values(subject.files("steps"), "episode_id")
        others = [f for f in self._workspace.record_folders("runs") if f not in subject.folders]
        if self._episodes:
            self._episodes -= records.distinct_values((f / "steps.parquet" for f in others), "episode_id")
        self._has_namesake = any(
            manifest.name in self._names
            for kind in {"predictions", "ratings", "runs"} - {subject.kind}
            for manifest in records.manifests(self._workspace, kind)
        )
        self._policies = [
            folder
            for folder in self._named("policies")
            if records.read_rows(folder / "policy.parquet")[0]["scope"] == SCOPES.get(subject.kind)
        ]

    def in_words(self) -> list[str]:
        labels = sum(self._is_its(row) for folder in self._label_folders() for row in _labels(folder))
        policies = "1 policy" if len(self._policies) == 1 else f"{len(self._policies):,} policies"
        return [
            f"This removes {self._subject} whole: {self._subject.extent}, {counted(labels, 'label')} and "
            f"{policies}, with every score and figure."
        ]

    def carry_out(self) -> None:
        """Removes the records.

        The subject's own folders go after everything but their tombstones, so that a second run can still
        find the rest by name if this one is killed.
        """
        for folder in self._label_folders():
            self._remove_labels(folder)
        if self._workspace.answers.exists():
            with open_answers(self._workspace) as database:
                database.executemany("delete from dealt where subject = ?", [[name] for name in self._names])
        erasures = [folder for folder in self._named("erasures") if self._subject.kind in _kinds(folder)]
        appended_first = sorted(self._subject.folders, key=lambda f: records.manifest_of(f).extends is None)
        for folder in [*self._policies, *erasures, *appended_first]:
            remove(self._workspace, folder)

        stored = {manifest.folder_key for manifest in records.manifests(self._workspace)}
        for folder in self._workspace.record_folders("tombstones"):
            if records.read_rows(folder / "tombstones.parquet")[0]["retired_folder_key"] not in stored:
                remove(self._workspace, folder)

    def _named(self, kind: str) -> list[Path]:
        folders = self._workspace.record_folders(kind)
        return [folder for folder in folders if records.manifest_of(folder).name == self._subject.name]

    def _label_folders(self) -> list[Path]:
        return (
            self._workspace.record_folders("labels") if self._subject.kind not in ("cases", "reviews") else []
        )

    def _is_its(self, label: Row) -> bool:
        """Whether a label is about this subject. If left, it would apply to the next subject of that name."""
        if label["episode_id"] is not None:
            is_of_run = self._subject.kind == "runs" and label["run_name"] in self._names
            return is_of_run if label["run_name"] else label["episode_id"] in self._episodes
        has_its_form = (label["rule_text"] is None) == (self._subject.kind == "predictions")
        return label.get("subject_name") in self._names and (has_its_form or not self._has_namesake)

    def _remove_labels(self, folder: Path) -> None:
        labels = _labels(folder)
        kept = [label for label in labels if not self._is_its(label)]
        if labels and not kept:
            remove(self._workspace, folder)
        elif len(kept) < len(labels):
            with rewriting(self._workspace, folder) as new:
                new.add("labels", kept)
                new.finish("labels")


def _labels(folder: Path) -> list[Row]:
    return records.read_rows(folder / "labels.parquet")


def _kinds(folder: Path) -> set[str]:
    return {row["kind"] for row in records.read_rows(folder / "erasures.parquet")}
