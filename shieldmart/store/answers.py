"""Answers from the labelling screens. Each is saved at once, and they join the records in batches.

A folder for each answer would slow every refresh. So answers wait in a small database, until the next build
or import moves all of them into one folder of labels.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from shieldmart.errors import ShieldmartError
from shieldmart.store import records
from shieldmart.store.record_format import Row
from shieldmart.store.records import Manifest
from shieldmart.store.workspace import WorkspacePaths

FOLDER_NAME = "label"
TABLES = """
    pragma secure_delete = on;
    create table if not exists waiting (
        subject text, version integer, item_id text, rule_text text,
        labeler text, label integer, is_ruling integer, labelled_at text, batch text
    );
    create table if not exists dealt (
        subject text, version integer, item_id text, rule_text text,
        labeler text, dealt_at real, is_skipped integer
    );
    create index if not exists dealt_by_labeler on dealt (labeler);
"""


class Address(NamedTuple):
    """Identifies a question. `version` is None for a run, and `rule_text` is None for a dataset's row."""

    subject: str
    version: int | None
    item_id: str
    rule_text: str | None

    @classmethod
    def of(cls, row: Row) -> "Address":
        return cls(*(row[field] for field in cls._fields))

    @property
    def kind(self) -> str:
        return "runs" if self.version is None else "predictions" if self.rule_text is None else "ratings"

    @property
    def item(self) -> tuple[str, int | None, str]:
        return self.subject, self.version, self.item_id

    @property
    def columns(self) -> Row:
        """The address as the columns of a stored label."""
        return {
            "subject_name": self.subject,
            "subject_version": self.version and str(self.version),
            "item_id": self.item_id,
            "rule_text": self.rule_text,
        }


@lru_cache
def person_of(labeler: str) -> str:
    """Lower-cases a labeler's name letter by letter, to match the marts' SQL."""
    return "".join(letter.lower()[0] for letter in labeler)


class Answer(NamedTuple):
    address: Address
    labeler: str
    label: bool
    is_ruling: bool
    labelled_at: datetime
    folder_key: int | None = None  # None until it is moved into the records

    @property
    def person(self) -> str:
        return person_of(self.labeler)


@contextmanager
def open_answers(workspace: WorkspacePaths, writes: bool = True) -> Iterator[sqlite3.Connection]:
    """Opens the database of answers for one transaction. Writing transactions run one at a time."""
    try:
        with closing(sqlite3.connect(workspace.answers, timeout=60, isolation_level=None)) as database:
            database.executescript(TABLES)
            database.execute("begin immediate" if writes else "begin")
            yield database
            database.execute("commit")
    except sqlite3.Error as error:
        raise ShieldmartError(
            f"{workspace.answers} cannot be used ({error}). Check that it is writable and not locked, or "
            "restore it."
        ) from error


def add_answer(database: sqlite3.Connection, answer: Answer) -> None:
    values = [*answer.address, answer.labeler, answer.label, answer.is_ruling, answer.labelled_at.isoformat()]
    database.execute("insert into waiting values (?, ?, ?, ?, ?, ?, ?, ?, null)", values)


def all_answers(workspace: WorkspacePaths, database: sqlite3.Connection) -> list[Answer]:
    """Returns the waiting answers and the stored ones that are not retired, oldest first."""
    # Read these first, or a batch that is being moved could be missed.
    waiting = _answers(database.execute("select * from waiting"))
    retired = records.retired_keys(workspace)
    manifests = {folder: records.manifest_of(folder) for folder in workspace.record_folders("labels")}
    stored = (
        answer
        for folder, manifest in manifests.items()
        if holds_answers(manifest) and manifest.folder_key not in retired
        for answer in _stored(folder, manifest)
    )
    return sorted([*stored, *waiting], key=lambda answer: answer.labelled_at)


def holds_answers(manifest: Manifest) -> bool:
    return (manifest.kind, manifest.name) == ("labels", FOLDER_NAME)


@lru_cache(maxsize=2**16)
def _stored(folder: Path, manifest: Manifest) -> list[Answer]:
    return [
        Answer(
            Address(row["subject_name"], _version(row["subject_version"]), row["item_id"], row["rule_text"]),
            row["labeler"],
            row["label"],
            bool(row.get("is_ruling")),
            row["labelled_at"] or manifest.recorded_at,
            manifest.folder_key,
        )
        for row in records.read_rows(folder / "labels.parquet")
        if row.get("item_id") is not None
    ]


def _version(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() else None


def _answers(rows: sqlite3.Cursor) -> list[Answer]:
    return [
        Answer(Address(*address), labeler, bool(label), bool(is_ruling), datetime.fromisoformat(at))
        for *address, labeler, label, is_ruling, at, _ in rows
    ]


def has_waiting_answers(workspace: WorkspacePaths) -> bool:
    if not workspace.answers.exists():
        return False
    with open_answers(workspace, writes=False) as database:
        return bool(database.execute("select 1 from waiting limit 1").fetchone())


def record_waiting_answers(workspace: WorkspacePaths) -> None:
    """Moves the waiting answers into a folder of labels.

    A batch is named before it is written, so that it is not stored twice if the process is killed.
    """
    if not has_waiting_answers(workspace):
        return
    with open_answers(workspace) as database:
        database.execute("update waiting set batch = ? where batch is null", [f"answers {records.new_key()}"])
    with open_answers(workspace) as database:
        for (batch,) in database.execute(
            "select distinct batch from waiting where batch not null"
        ).fetchall():
            _record(
                workspace, _answers(database.execute("select * from waiting where batch = ?", [batch])), batch
            )
        database.execute("delete from waiting where batch not null")


def _record(workspace: WorkspacePaths, answers: list[Answer], batch: str) -> None:
    with records.draft(workspace, "labels") as folder:
        rows = ({**each._asdict(), **each.address.columns, "line": n} for n, each in enumerate(answers, 1))
        folder.add("labels", rows)
        people = sorted({answer.person for answer in answers})
        folder.add("labelers", ({"labeler": person, "is_model": False} for person in people))
        folder.commit(FOLDER_NAME, records.now(), batch)
