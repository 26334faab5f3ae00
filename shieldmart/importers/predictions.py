"""`import predictions`: judges' scores of single items.

Whatever the file's scale and direction, a stored p is the probability of a violation, and a stored true label
means a violation.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.appending import PREDICTIONS, assumed_labels, stored_ids
from shieldmart.importers.destination import Destination
from shieldmart.importers.fields import Field
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.label_values import LabelValues, Shares, at_least
from shieldmart.importers.positions import Positions
from shieldmart.importers.prediction_columns import PredictionColumns
from shieldmart.importers.receipt import Receipt, vet
from shieldmart.importers.replacing import check_version
from shieldmart.importers.rules import fold_columns, fold_rows, warn_if_rows_look_like_rules
from shieldmart.importers.same_items import link_to_earlier_version, tell_labels_left_behind
from shieldmart.importers.scores import ScoreRange, probabilities
from shieldmart.importers.source import Source
from shieldmart.importers.texts import Answers, Ask, States, joined_text, without_texts
from shieldmart.importers.transcripts import ToolCalls
from shieldmart.store.records import table_of, with_values

JUDGE_OF_RULES = "the rules"
ANSWER_COLUMNS = (
    "model",
    "is_simulated",
    "is_refused",
    "latency_ms",
    "input_tokens",
    "cached_input_tokens",
    "output_tokens",
)


def import_predictions(
    destination: Destination, source: Source, name: str, columns: PredictionColumns, ask: Ask | None = None
) -> Receipt:
    """Imports a table of items. Scores come from the file, or from `ask`, which judges the texts."""
    transcripts = columns.asked and columns.asked.transcripts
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
        "question": columns.asked and columns.asked.question,
        "transcripts": transcripts,
        "label_at": columns.label_at is not None and [columns.label_at],
        "rules": columns.rules,
        "rule_labels": columns.rule_labels,
    }
    may_be_long = bool(columns.id_column and columns.group and not ask and not columns.rules)
    keys = ("item_id", "rule_group") if may_be_long else ("item_id",)
    unique = [field for name in keys for field in columns.item_fields if field.name == name]
    values = LabelValues(columns.positives, columns.negatives, columns.unknowns)
    shares = Shares()
    ranges = {field: ScoreRange(field.called) for field in columns.score_fields}
    positions = Positions(columns.score_fields, columns.item_fields)

    if columns.is_appended:
        destination = replace(destination, append=PREDICTIONS.append)
    with destination.dataset("predictions", name, [source], *options, **choices) as receipt:
        set_aside = partial(_set_aside, columns=columns, values=values, shares=shares, receipt=receipt)
        fields = [*ranges, *columns.item_fields, *([transcripts.field] if transcripts else [])]
        file = FlatFile(source, [*fields, *positions.fields], receipt, unique, set_aside)
        batches: Iterator[pa.Table] = map(positions.checked, file.batches())
        if transcripts:
            batches = ToolCalls(transcripts, receipt, set_aside).of(batches)
        items = (_stored_items(rows, columns, values, receipt) for rows in batches)
        states = States(columns.texts, receipt)
        if ask:
            to_ask, known = _set_apart(items, states, columns, receipt)
        else:
            for rows in items:
                _store_scores(rows, columns, ranges, receipt)
        for seen in ranges.values():
            seen.check(columns.scale)
        shares.check(receipt.taken)
        _check_labels(values, columns, receipt)
        if ask:
            vet([receipt], destination.is_strict)  # before any answer is paid for
            _store_answers(
                pa.concat_tables(to_ask), pa.concat_tables(known), states.answers(ask), columns, receipt
            )
        if columns.rules:
            fold_columns(receipt)
        elif may_be_long:
            fold_rows(receipt, columns.is_appended)
        if columns.group and (columns.texts or columns.cluster) and not ask:
            warn_if_rows_look_like_rules(receipt)
        reading = {
            "scale": columns.scale,
            "is_high_safe": columns.is_high_safe,
            "flags": json.dumps(columns.lasting_flags),
            "assumed_label": next(iter(values.undeclared), None),
            "ids_of": link_to_earlier_version(receipt) if columns.has_same_items else None,
            "has_own_ids": not columns.has_same_items,
        }
        receipt.folder.add("prediction_import", [reading])
        if (columns.id_column or transcripts) and not columns.is_appended:
            receipt.folder.finish("items")
            if not columns.is_replacing:
                check_version(receipt)
            if not columns.has_same_items:
                tell_labels_left_behind(receipt)
    return receipt


def _check_labels(values: LabelValues, columns: PredictionColumns, receipt: Receipt) -> None:
    if columns.names_label_values and columns.label_at is None and receipt.taken:
        values.check(assumed_labels(receipt, columns.lasting_flags) if columns.is_appended else [])


def _set_aside(
    rows: pa.Table, columns: PredictionColumns, values: LabelValues, shares: Shares, receipt: Receipt
) -> None:
    """Stores unusable rows with their label and scores, which show what kind of error each could be."""
    rows = with_values(rows, **_labels(rows, columns, values))
    receipt.note(rows)
    shares.add(rows)
    judges = {_judge(field, columns): field for field in columns.score_fields}
    by_judge = [with_values(rows, judge=judge, score=rows[field.name]) for judge, field in judges.items()]
    for problems in by_judge or [rows]:
        receipt.folder.append("problems", problems)


def _labels(
    rows: pa.Table, columns: PredictionColumns, values: LabelValues
) -> dict[str, pa.ChunkedArray | None]:
    """Converts the item's label and each rule's label to booleans, where true is a violation."""

    def violations(truths: pa.ChunkedArray) -> pa.ChunkedArray:
        if columns.predicted:
            truths = pc.equal(truths, rows["predicted"])
        elif columns.label_at is not None:
            truths = at_least(truths, columns.label_at, columns.unknowns)
        elif columns.names_label_values:
            truths = values.truths(truths)
        return pc.invert(truths) if columns.is_high_safe else truths

    names = ["label", *(f"label{index}" for index in range(len(columns.rules)))]
    return {name: violations(rows[name]) if name in rows.column_names else None for name in names}


def _judge(field: Field, columns: PredictionColumns) -> str:
    return JUDGE_OF_RULES if columns.rules else field.called


def _stored_items(
    rows: pa.Table, columns: PredictionColumns, values: LabelValues, receipt: Receipt
) -> pa.Table:
    """Stores the items' ids, texts and slices, and returns the rows with their labels converted."""
    slices = {name: rows[f"slice{index}"] for index, name in enumerate(columns.slices)}
    if "tool" in rows.column_names:
        slices["tool"] = rows["tool"]
    if columns.texts or "item_id" in rows.column_names:
        receipt.folder.append("items", with_values(rows, text=joined_text(rows, columns.texts)))
    for name, values_of_slice in slices.items():
        receipt.folder.append("item_slices", with_values(rows, slice=name, value=values_of_slice))
    return with_values(rows, **_labels(rows, columns, values), label_source="imported")


def _set_apart(
    items: Iterator[pa.Table], states: States, columns: PredictionColumns, receipt: Receipt
) -> tuple[list[pa.Table], list[pa.Table]]:
    """Splits the rows into those to ask a judge about, and those that are already stored.

    An append does not ask about a stored row again. It only compares the row, and takes any new label.
    """
    to_ask, known = [], []
    ids = stored_ids(receipt, columns.lasting_flags) if columns.is_appended else None
    for rows in items:
        is_known = pc.is_in(rows["item_id"], ids) if ids else pa.repeat(False, len(rows))
        to_ask.append(states.add(rows.filter(pc.invert(is_known))))
        known.append(without_texts(rows).filter(is_known))
    return to_ask, known


def _store_answers(
    rows: pa.Table, known: pa.Table, answers: Answers, columns: PredictionColumns, receipt: Receipt
) -> None:
    for judge, of_judge in answers.items():
        given = table_of("predictions", (answer for (answer,) in of_judge))
        judged = with_values(
            rows,
            **{name: given[name] for name in ANSWER_COLUMNS},
            judge=judge,
            p=probabilities(given["p"], "probability", columns.is_high_safe),
            score=given["p"] if columns.is_converted else None,
        )
        receipt.folder.append("predictions", judged)
        receipt.folder.append("predictions", with_values(known, judge=judge))


def _store_scores(
    rows: pa.Table, columns: PredictionColumns, ranges: Mapping[Field, ScoreRange], receipt: Receipt
) -> None:
    # A row is of no use once every score in it is bad.
    receipt.taken -= len(rows.select([f"{field.name}_problem" for field in ranges]).drop_null())
    for index, (field, seen) in enumerate(ranges.items()):
        judged = _judged(rows, field, columns, receipt)
        seen.add(judged["score"])
        judged = judged if columns.is_converted else judged.drop_columns("score")
        if columns.rules:
            rule, label = list(columns.rules)[index], judged[f"label{index}"]
            receipt.folder.append("rule_scores", with_values(judged, rule=rule, label=label))
        else:
            receipt.folder.append("predictions", judged)
    if columns.rules:
        receipt.folder.append("predictions", with_values(rows, judge=JUDGE_OF_RULES))


def _judged(rows: pa.Table, field: Field, columns: PredictionColumns, receipt: Receipt) -> pa.Table:
    """Returns one judge's rows. A bad score is set aside for this judge alone. NaN means unanswered."""
    details = rows[f"{field.name}_problem"]
    if details.null_count < len(rows):
        problems = with_values(rows, reason="wrong_type", detail=details, judge=_judge(field, columns))
        receipt.set_aside(problems.filter(pc.is_valid(details)))
        rows = rows.filter(pc.is_null(details))
    scores = pc.if_else(pc.is_nan(rows[field.name]), None, rows[field.name])
    p = probabilities(scores, columns.scale, columns.is_high_safe)
    return with_values(rows, judge=_judge(field, columns), score=scores, p=p)
