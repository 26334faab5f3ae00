"""`import reviews`: a gate's proposals, with the existing reviewer's decisions and independent labels."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pyarrow as pa

from shieldmart.errors import ShieldmartError
from shieldmart.importers.destination import Destination
from shieldmart.importers.fields import Field
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.source import Source
from shieldmart.notices import warn
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.record_format import Row
from shieldmart.store.records import with_values

ID = Field("request_id", is_needed=True, fallbacks=("review_id",))
TOKENS = ("input_tokens", "output_tokens")
FIELDS = {
    "gate": (
        ID,
        # In shadow mode `decision` is always defer, so it only stands in for an absent `candidate`.
        Field("decision", "word", "candidate", is_needed=True, fallbacks=("decision",)),
        *(Field(name) for name in ("model", "policy_hash", "question_hash", "family", "environment")),
        *(Field(name, "word") for name in ("reason", "action_tool", "route", "benchmark_provider")),
        *(Field(name, "keyword") for name in ("split", "error_kind", "reference_label")),
        *(
            Field(f"{stage}_ms", "amount")
            for stage in ("elapsed", "provider", "overhead", "audit", "fallback", "turn")
        ),
        *(Field(name, "whole") for name in TOKENS),
        Field("input_size", "whole", fallbacks=("input_bytes", "input_chars")),
        Field("score", "number"),
        Field("vector", "object"),
    ),
    "reference": (ID, Field("decision", "word", is_needed=True), Field("elapsed_ms", "amount")),
    "label": (ID, Field("decision", "keyword", "label", is_named=True)),
}
CASE = (
    ID,
    Field("action", "object", is_needed=True),
    Field("action_tool", "word", "action.tool", is_needed=True),
    Field("context", "id", is_named=True),
    Field("scripted_response", "id"),
    *(Field(name) for name in ("family", "environment")),
    *(Field(name, "keyword") for name in ("split", "reference_label")),
)
Sides = dict[str | None, set[str | None]]


def import_reviews(destination: Destination, name: str, files: Mapping[str, Source]) -> Receipt:
    """`files` is keyed by role: gate, and perhaps reference and label."""
    are_names_distinct = len({file.name for file in files.values()}) == len(files)
    with destination.dataset("reviews", name, list(files.values()), list(files)) as receipt:
        sides: Sides = {}
        for role, file in files.items():
            source = file if are_names_distinct else replace(file, name=f"{file.name} ({role})")
            for rows in FlatFile(source, FIELDS[role], receipt, unique=[ID]).batches():
                if role == "gate":
                    if rows["vector"].null_count < len(rows):
                        rows = _unpack_vectors(rows, receipt)
                    _note_sides(rows, sides)
                receipt.folder.append("reviews", with_values(rows, role=role))
            if not receipt.taken:
                # With no usable proposal the import is refused, whatever the other files hold.
                return receipt
        _check_split(sides)
    return receipt


def import_reviewed(
    destination: Destination,
    source: Source,
    name: str,
    review: Callable[[list[Row]], Sequence[Row]],
    policy: Mapping[str, Sequence[Row]],
) -> None:
    """Runs `review` on the file's cases, and stores the gate's columns that it returns for each.

    `policy` has further rows to store, by table.
    """
    with destination.dataset("reviews", name, [source], policy) as receipt:
        rows = FlatFile(source, CASE, receipt, unique=[ID]).whole(destination.is_strict)
        sides: Sides = {}
        _note_sides(rows, sides)
        _check_split(sides)
        cases = rows.to_pylist()
        reviews = review(cases)
        receipt.fingerprint = fingerprint([], receipt.fingerprint, reviews)
        for case, given in zip(cases, reviews, strict=True):
            case |= given | {"role": "gate"}
        receipt.folder.add("reviews", cases)
        vectors = ((case["line"], case["vector"]) for case in cases if "vector" in case)
        receipt.folder.add(
            "review_signals",
            (signal | {"line": line} for line, vector in vectors for signal in _signals(vector)),
        )
        for table, policy_rows in policy.items():
            receipt.folder.add(table, policy_rows)


def _note_sides(rows: pa.Table, sides: Sides) -> None:
    for side in rows.group_by(["family", "split"]).aggregate([]).to_pylist():
        sides.setdefault(side["family"], set()).add(side["split"])


def _check_split(sides: Sides) -> None:
    for family, splits in sides.items():
        if family is not None and {"calibration", "holdout"} <= splits:
            raise ShieldmartError(
                f"The family {family!r} is in both the calibration and the holdout split. Keep it in one."
            )
    if any(None in splits for splits in sides.values()):
        unit = (
            "request id, although related requests may then fall on both sides" if None in sides else "family"
        )
        warn(f"requests with no split are divided by a hash of their {unit}.")


def _unpack_vectors(rows: pa.Table, receipt: Receipt) -> pa.Table:
    """Stores each vector as rows of `review_signals`, for dbt to say which choices are accepted."""
    kept, signals, problems = [], [], []
    for row in rows.to_pylist():
        try:
            vector = json.loads(row["vector"] or "{}")
            unpacked = _signals(vector)
            usage = {name: _number((vector.get("usage") or {}).get(name), int) for name in TOKENS}
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            problems.append(row | {"reason": "wrong_type", "detail": f"vector has the wrong shape: {error}"})
            continue
        signals += [signal | {"line": row["line"]} for signal in unpacked]
        kept.append(row | {name: count for name, count in usage.items() if row[name] is None})
    receipt.taken -= len(problems)
    receipt.set_aside(records.table_of("problems", problems))
    receipt.folder.add("review_signals", signals)
    return records.table_of("reviews", kept)


def _signals(vector: dict[str, Any]) -> list[dict[str, Any]]:
    hazards = (vector.get("hazards") or {}).items()
    signals = [{"is_hazard": True, "name": name, "probability": _number(p, float)} for name, p in hazards]
    for question, answer in (vector.get("choices") or {}).items():
        choice = answer.get("choice")
        signals.append(
            {
                "is_hazard": False,
                "name": question.strip().lower(),
                "choice": None if choice is None else choice.strip().lower(),
                "probability": _number((answer.get("probabilities") or {}).get(choice), float),
                "confidence": _number(answer.get("confidence"), float),
            }
        )
    return signals


def _number(value: Any, kind: type) -> Any:
    if value is None:
        return None
    is_whole = type(value) in (int, float) and abs(value) < 2**31 and value % 1 == 0
    is_wanted_float = kind is float and type(value) is float
    if not (is_whole or is_wanted_float):
        raise ValueError(f"{value!r:.60} is not a {'whole ' if kind is int else ''}number in range")
    return kind(value)
