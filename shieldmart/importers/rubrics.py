"""`judge --rubric`: each text against each line of a rubric, stored as ratings."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.destination import Destination, import_fingerprint
from shieldmart.importers.fields import Field
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.labelers import declare_labelers
from shieldmart.importers.ratings import RatingColumns
from shieldmart.importers.receipt import Receipt, settle, vet
from shieldmart.importers.source import Source
from shieldmart.importers.texts import Ask, States, joined_text, read_text, text_fields
from shieldmart.importers.transcripts import ToolCalls, Transcripts
from shieldmart.store import records
from shieldmart.store.records import with_values
from shieldmart.store.workspace import WorkspacePaths

LINE = re.compile(r"(?:([a-z0-9_-]+):\s+)?(.+)")


def read_rubric(path: Path) -> dict[str, str]:
    """Returns each line's text by its criterion: the short name before its colon, or else the text."""
    lines = [line.strip() for line in read_text(path).splitlines()]
    rubric: dict[str, str] = {}
    for parts in filter(None, (LINE.fullmatch(line) for line in lines if not line.startswith("#"))):
        criterion, text = parts[1] or parts[2], parts[2]
        if criterion in rubric or text in rubric.values():
            raise ShieldmartError(f"{path} has the line {criterion!r} twice. Remove or reword one.")
        rubric[criterion] = text
    if not rubric:
        raise ShieldmartError(f"{path} has no rule. Write one on each line.")
    return rubric


def import_graded(
    destination: Destination,
    source: Source,
    name: str,
    id_column: str | None,
    texts: Sequence[str],
    rubric: Mapping[str, str],
    transcripts: Transcripts | None,
    ask: Ask,
) -> None:
    ids = [Field("item_id", "text", id_column, is_needed=True)] if id_column else []
    with destination.dataset(
        "ratings", name, [source], id_column, texts, rubric, transcripts=transcripts
    ) as receipt:
        fields = [*ids, *text_fields(texts), *([transcripts.field] if transcripts else [])]
        batches = FlatFile(source, fields, receipt, ids).batches()
        states, places = States(texts, receipt), []
        for rows in (
            ToolCalls(transcripts, receipt, receipt.set_aside).of(batches) if transcripts else batches
        ):
            receipt.folder.append("rubric_items", with_values(rows, text=joined_text(rows, texts)))
            places += states.add(rows).select(["line"]).to_pylist()
        vet([receipt], destination.is_strict)
        receipt.folder.add(
            "rubric_lines", ({"criterion": key, "rule_text": text} for key, text in rubric.items())
        )
        for judge, answers in states.answers(ask).items():
            receipt.folder.add(
                "rubric_answers",
                (
                    {**place, **answer, "judge": judge, "criterion": criterion}
                    for place, given in zip(places, answers, strict=True)
                    for criterion, answer in zip(rubric, given, strict=True)
                ),
            )


def has_rubric(workspace: WorkspacePaths, name: str) -> bool:
    versions = records.versions(workspace, "ratings", name)
    return bool(versions and records.stored_rows(workspace, versions[-1], "rubric_lines"))


def import_grades(
    destination: Destination, source: Source, name: str, columns: RatingColumns, labelers: str | None
) -> Receipt:
    """People's grades for a rubric are stored as labels, so that they outlast the judge's version."""
    if len(columns.items) > 1 or not columns.criterion:
        raise ShieldmartError(f"{name} has a rubric. To add grades to it, give --criterion and one --item.")
    named = (("item_id", columns.items[0]), ("rule_text", columns.criterion), ("labeler", columns.rater))
    keys = [Field(own, "trimmed_cell", theirs, is_needed=True) for own, theirs in named if theirs]
    grades = [
        Field(f"grade{index}", "flag", grade, is_named=True) for index, grade in enumerate(columns.grades)
    ]
    digest = import_fingerprint([source], name, destination.as_of, columns)
    with records.draft(destination.workspace, "labels") as folder:
        receipt = Receipt(folder, source.name, digest, destination.as_of)
        for rows in FlatFile(source, [*keys, *grades], receipt, unique=keys).batches():
            for grade in grades:
                graded: pa.Table = rows.filter(pc.is_valid(rows[grade.name]))
                labeler = graded["labeler"] if columns.rater else grade.called
                label = pc.invert(graded[grade.name])
                folder.append("labels", with_values(graded, subject_name=name, labeler=labeler, label=label))
        declare_labelers([receipt], labelers)
        settle([receipt], destination.is_strict)
    return receipt
