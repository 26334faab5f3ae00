"""Erases the texts of some items. Their scores and labels stay."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError, UsageError
from shieldmart.forgetting.subjects import Subject
from shieldmart.importers.erasing import TABLES, erase, open_erasures
from shieldmart.importers.statements import sql
from shieldmart.store import records
from shieldmart.store.record_format import Row, tables
from shieldmart.store.rewriting import rewriting
from shieldmart.store.sources import select_source
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.words import counted, listed, quoted

UNITS = {"runs": "step", "cases": "case", "reviews": "request"}


@dataclass(frozen=True)
class Choice:
    """Selects the items to erase. An item must meet every condition that is given."""

    ids: Sequence[str]
    slices: Mapping[str, str]
    before: datetime | None


class Erasure:
    def __init__(self, subject: Subject, choice: Choice) -> None:
        if choice.slices and subject.kind != "predictions":
            raise UsageError(f"--where needs a dataset with slices. For {subject}, give --id or --before.")
        self._subject, self._choice = subject, choice
        with records.draft(subject.workspace, "erasures") as folder:
            _make_key(subject.workspace, folder.scratch)
            with open_erasures(subject.workspace, subject.kind, subject.name, folder.scratch) as connection:
                _choose(connection, subject, choice)
                self._erasures: pa.Table = connection.table("new_erasures").to_arrow_table()
                self._tally: Row = connection.table("tally").to_arrow_table().to_pylist()[0]
        slices = self._tally["slices"] or []
        if unknown := sorted({*choice.slices} - {*slices}):
            raise ShieldmartError(
                f"Nothing was erased, since {subject} has no slice {quoted(unknown)}. "
                f"Its slices are: {quoted(slices) or 'none'}."
            )
        if unknown := self._tally["unknown_ids"]:
            others = " that meets the other flags" * bool(choice.slices or choice.before)
            raise ShieldmartError(
                f"Nothing was erased. In {subject}, no item{others} has the id {quoted(unknown)}."
            )
        if choice.slices and not self._tally["has_match"]:
            raise ShieldmartError(
                f"Nothing was erased. In {subject}, no item meets --where and the other flags."
            )

    def in_words(self) -> list[str]:
        subject, items, twins = self._subject, self._tally["items"], self._tally["twins"]
        lines = [f"From {subject} ({subject.extent}), this erases:"]
        if items:
            unit = UNITS.get(subject.kind, "item")
            lines.append(f"  the text of {counted(len(items), unit)}: {listed(items, 10)}")
        if corrupt := self._tally["corrupt_lines"]:
            lines.append(f"  the values that are quoted from {counted(corrupt, 'corrupt line')}")
        if labels := self._tally["labels"]:
            lines.append(f"  the action in {counted(labels, 'label')}, unless another experiment has it too")
        if len(lines) == 1:
            lines = [f"No text is stored for those items of {subject}."]
        if self._choice.slices and (versions := self._tally["unsearched_versions"]):
            have = f"{counted(versions, 'version')} {'has' if versions == 1 else 'have'}"
            lines.append(
                f"{have} no such slice. There, only the items that match in another version are erased."
            )
        if reused := self._tally["reused_ids"]:
            lines.append(
                "These ids have different texts in different versions, and all of them go: "
                f"{listed(reused, 10)}."
            )
        if twins:
            lines.append(f"The same text stays in {counted(len(twins), 'other item')}: {listed(twins, 10)}.")
        return [*lines, "Scores, labels, ids and slice values stay."]

    def carry_out(self) -> None:
        """Erases the texts. Their list is stored first, so that a killed run can be finished by the next."""
        subject, workspace = self._subject, self._subject.workspace
        with records.draft(workspace, "erasures") as listing:
            if len(self._erasures):
                listing.append("erasures", self._erasures)
                listing.commit(subject.name, records.now())
            for kind, folders in (
                (subject.kind, subject.folders),
                ("labels", workspace.record_folders("labels")),
            ):
                with open_erasures(workspace, kind, subject.name, listing.scratch) as connection:
                    for folder in folders:
                        _erase_stored(connection, workspace, folder)


def _erase_stored(connection: DuckDBPyConnection, workspace: WorkspacePaths, folder: Path) -> None:
    with rewriting(workspace, folder) as new:
        erase(connection, folder, new, lambda table: folder / f"{table}.parquet")


def _make_key(workspace: WorkspacePaths, scratch: Path) -> None:
    if not (workspace.digest_key.exists() or workspace.record_folders("erasures")):
        (draft := scratch / "key").write_text(secrets.token_hex(32))
        records.sync_file(draft)
        draft.replace(workspace.digest_key)


def _choose(connection: DuckDBPyConnection, subject: Subject, choice: Choice) -> None:
    def view(name: str, table: str, folders: Sequence[Path]) -> None:
        files = [file for folder in folders for file in folder.glob(f"{table}.parquet")]
        connection.execute(f"create view {name} as {select_source(tables()[table], files)}")

    for table in (*TABLES[subject.kind], "manifest", "item_slices"):
        view(table, table, subject.folders)
    labels = subject.workspace.record_folders("labels")
    view("labels", "labels", labels)
    view("label_problems", "problems", labels)

    connection.execute("create table ids as select unnest(?::text[]) as id", [list(choice.ids)])
    connection.execute("create table names as select unnest(?::text[])", [sorted(subject.names)])
    connection.execute("set variable before = ?", [choice.before])
    connection.execute("set variable current = ?", [subject.current_key])
    conditions = {"has_ids": choice.ids, "has_before": choice.before, "slices": choice.slices.items()}
    connection.execute(sql("choose_texts", kind=subject.kind, tables=TABLES[subject.kind], **conditions))
