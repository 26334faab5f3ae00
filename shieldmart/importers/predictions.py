"""`import predictions`: judges' scores of single items.

In any scale and direction, a stored p is the probability of a violation, and a true label is one.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.appending import PREDICTIONS, assumed_labels, stored_ids
from shieldmart.importers.destination import Destination
from shieldmart.importers.fields import Field
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.label_values import LabelValues
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.replacing import check_version
from shieldmart.importers.same_items import link_to_earlier_version, tell_labels_left_behind
from shieldmart.importers.scores import KIND_BY_SCALE, ScoreRange, probabilities
from shieldmart.importers.source import Source
from shieldmart.importers.texts import Ask, ask_about, joined_text, text_fields
from shieldmart.store.records import table_of, with_values


@dataclass(frozen=True)
class PredictionColumns:
    """The user's names for the columns, and what their values mean."""

    judges: Sequence[str]  # columns of scores; or, with a question, the judges to ask
    label: str | None
    id_column: str | None
    texts: Sequence[str]
    slices: Sequence[str]
    group: str | None
    cluster: str | None
    time: str | None
    model_column: str | None
    predicted: str | None
    positives: Sequence[str]
    negatives: Sequence[str]
    unknowns: Sequence[str]
    scale: str
    is_high_safe: bool
    is_appended: bool
    is_replacing: bool
    has_same_items: bool
    question: str | None = None

    @property
    def names_label_values(self) -> bool:
        return bool(self.positives or self.negatives or self.unknowns)

    @property
    def is_converted(self) -> bool:
        return self.is_high_safe or self.scale != "probability"

    @property
    def score_fields(self) -> list[Field]:
        return [
            Field(f"score{index}", KIND_BY_SCALE[self.scale], judge, is_named=True, fails_alone=True)
            for index, judge in enumerate(self.judges)
            if not self.question
        ]

    @property
    def item_fields(self) -> list[Field]:
        fields = (
            ("label", "class" if self.names_label_values or self.predicted else "flag", self.label),
            ("predicted", "class", self.predicted),
            ("rule_group", "text", self.group),
            ("cluster", "text", self.cluster),
            ("ts", "time", self.time),
            ("model", "text", self.model_column),
            ("item_id", "text", self.id_column),
            *((f"slice{index}", "text", name) for index, name in enumerate(self.slices)),
        )
        return text_fields(self.texts) + [
            Field(own, kind, theirs, is_named=True, is_needed=own == "item_id" and self.is_appended)
            for own, kind, theirs in fields
            if theirs
        ]

    @property
    def lasting_flags(self) -> dict[str, Sequence[str]]:
        """The values of each flag that an append must repeat. Labels may come on some days only."""
        single = {
            "--question": self.question,
            "--id": self.id_column,
            "--scale": self.scale,
            "--high-is-safe": self.is_high_safe and "on",
            "--group": self.group,
            "--cluster": self.cluster,
            "--time": self.time,
            "--model-column": self.model_column,
        }
        repeated = {
            "--judge" if self.question else "--p": self.judges,
            "--text": self.texts,
            "--slice": self.slices,
        }
        return repeated | {flag: [value] if value else [] for flag, value in single.items()}


def import_predictions(
    destination: Destination, source: Source, name: str, columns: PredictionColumns, ask: Ask | None = None
) -> Receipt:
    """The scores are those of the file, or else those that `ask` gets for its texts."""
    named = {"label": columns.label, "rule_group": columns.group, "cluster": columns.cluster}
    options = (columns.judges, next(iter(columns.positives), None), named)
    choices = {
        "positives": columns.positives[1:],
        "negatives": columns.negatives,
        "unknowns": columns.unknowns,
        "predicted": columns.predicted,
        "scale": columns.scale != "probability" and columns.scale,
        "is_high_safe": columns.is_high_safe,
        "id": columns.id_column,
        "texts": columns.texts,
        "slices": columns.slices,
        "time": columns.time,
        "model": columns.model_column,
        "question": columns.question,
    }
    unique = [field for field in columns.item_fields if field.name == "item_id"]
    values = LabelValues(columns.positives, columns.negatives, columns.unknowns)
    ranges = {field: ScoreRange(field.called) for field in columns.score_fields}

    if columns.is_appended:
        destination = replace(destination, append=PREDICTIONS.append)
    with destination.dataset("predictions", name, [source], *options, **choices) as receipt:
        set_aside = partial(_set_aside, columns=columns, values=values, receipt=receipt)
        file = FlatFile(source, [*ranges, *columns.item_fields], receipt, unique, set_aside)
        for rows in [file.whole(destination.is_strict)] if ask else file.batches():
            rows = with_values(rows, label=_violations(rows, columns, values), label_source="imported")
            _store_items(rows, columns, receipt)
            if ask:
                _check_labels(values, columns, receipt)  # before any answer is paid for
                _store_answers(rows, columns, ask, receipt)
            else:
                _count_unusable(rows, list(ranges), receipt)
            for field, seen in ranges.items():
                judged = _judged(rows, field, columns, receipt)
                seen.add(judged["score"])
                receipt.folder.append(
                    "predictions", judged if columns.is_converted else judged.drop_columns("score")
                )
        for seen in ranges.values():
            seen.check(columns.scale)
        if not ask:
            _check_labels(values, columns, receipt)
        reading = {
            "scale": columns.scale,
            "is_high_safe": columns.is_high_safe,
            "flags": json.dumps(columns.lasting_flags),
            "assumed_label": next(iter(values.undeclared), None),
            "ids_of": link_to_earlier_version(receipt) if columns.has_same_items else None,
            "has_own_ids": not columns.has_same_items,
        }
        receipt.folder.add("prediction_import", [reading])
        if columns.id_column and not columns.is_appended:
            receipt.folder.finish("items")
            if not columns.is_replacing:
                check_version(receipt)
            if not columns.has_same_items:
                tell_labels_left_behind(receipt)
    return receipt


def _check_labels(values: LabelValues, columns: PredictionColumns, receipt: Receipt) -> None:
    if columns.names_label_values and receipt.taken:
        values.check(assumed_labels(receipt, columns.lasting_flags) if columns.is_appended else [])


def _set_aside(rows: pa.Table, columns: PredictionColumns, values: LabelValues, receipt: Receipt) -> None:
    """Each keeps its label and each judge's score, which tell what kind of error it could have been."""
    rows = with_values(rows, label=_violations(rows, columns, values))
    receipt.note(rows)
    by_judge = [
        with_values(rows, judge=field.called, score=rows[field.name]) for field in columns.score_fields
    ]
    for problems in by_judge or [rows]:
        receipt.folder.append("problems", problems)


def _violations(rows: pa.Table, columns: PredictionColumns, values: LabelValues) -> pa.ChunkedArray | None:
    if not columns.label:
        return None
    truths = rows["label"]
    if columns.predicted:
        truths = pc.equal(truths, rows["predicted"])
    elif columns.names_label_values:
        truths = values.truths(truths)
    return pc.invert(truths) if columns.is_high_safe else truths


def _store_items(rows: pa.Table, columns: PredictionColumns, receipt: Receipt) -> None:
    if columns.texts or columns.id_column:
        receipt.folder.append("items", with_values(rows, text=joined_text(rows, columns.texts)))
    for index, name in enumerate(columns.slices):
        receipt.folder.append("item_slices", with_values(rows, slice=name, value=rows[f"slice{index}"]))


def _store_answers(rows: pa.Table, columns: PredictionColumns, ask: Ask, receipt: Receipt) -> None:
    """An append does not ask about a row that it has. It only compares it, and takes its label."""
    known = rows.slice(0, 0)
    if columns.is_appended:
        is_known = pc.is_in(rows["item_id"], stored_ids(receipt, columns.lasting_flags))
        known, rows = rows.filter(is_known), rows.filter(pc.invert(is_known))
    for judge, answers in ask_about(rows, columns.texts, ask, receipt).items():
        given = table_of("predictions", (answer for (answer,) in answers))
        judged = with_values(
            rows,
            **{
                name: given[name]
                for name in ("model", "is_simulated", "latency_ms", "input_tokens", "output_tokens")
            },
            judge=judge,
            p=probabilities(given["p"], "probability", columns.is_high_safe),
            score=given["p"] if columns.is_converted else None,
        )
        receipt.folder.append("predictions", judged)
        receipt.folder.append("predictions", with_values(known, judge=judge))


def _count_unusable(rows: pa.Table, scores: Sequence[Field], receipt: Receipt) -> None:
    """A row is of no use once every judge's score in it is bad."""
    receipt.taken -= len(rows.select([f"{field.name}_problem" for field in scores]).drop_null())


def _judged(rows: pa.Table, field: Field, columns: PredictionColumns, receipt: Receipt) -> pa.Table:
    """One judge's rows. A bad score is set aside for this judge alone, and NaN is no answer."""
    details = rows[f"{field.name}_problem"]
    if details.null_count < len(rows):
        problems = with_values(rows, reason="wrong_type", detail=details, judge=field.called)
        receipt.set_aside(problems.filter(pc.is_valid(details)))
        rows = rows.filter(pc.is_null(details))
    scores = pc.if_else(pc.is_nan(rows[field.name]), None, rows[field.name])
    p = probabilities(scores, columns.scale, columns.is_high_safe)
    return with_values(rows, judge=field.called, score=scores, p=p)
