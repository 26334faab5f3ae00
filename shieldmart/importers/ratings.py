"""`import ratings`: grades of the same items, with a column for each rater or a row for each rating."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.destination import Destination
from shieldmart.importers.fields import Field, convert
from shieldmart.importers.flat import FlatFile
from shieldmart.importers.receipt import Receipt
from shieldmart.importers.source import Source
from shieldmart.store.records import with_values


@dataclass(frozen=True)
class RatingColumns:
    items: Sequence[str]
    criterion: str | None
    grades: Sequence[str]  # each named for its rater, unless there is a column of raters
    rater: str | None


def import_ratings(
    destination: Destination, source: Source, name: str, columns: RatingColumns, order: Sequence[str]
) -> Receipt:
    """`order` lists the grades from lowest to highest, or is empty."""
    items = [Field(f"item{index}", "text", item, is_needed=True) for index, item in enumerate(columns.items)]
    others = (("criterion", columns.criterion), ("rater", columns.rater))
    keys = [*items, *(Field(own, "text", theirs, is_needed=True) for own, theirs in others if theirs)]
    grades = [
        Field(f"grade{index}", "grade", grade, is_named=True) for index, grade in enumerate(columns.grades)
    ]
    scale = pa.array(convert("class", order), pa.string())
    if len(pc.unique(scale).drop_null()) < len(scale):
        raise ShieldmartError(
            "--order repeats a grade, or has a value such as NA that means ungraded. List each grade once."
        )

    options = (columns.items[0], columns.grades, columns.criterion)
    choices = {"items": columns.items[1:], "rater": columns.rater, "order": order}
    with destination.dataset("ratings", name, [source], *options, **choices) as receipt:
        raters = set() if columns.rater else set(columns.grades)
        for rows in FlatFile(source, [*keys, *grades], receipt, unique=keys).batches():
            rows = with_values(rows, item=_compound([rows[item.name] for item in items]))
            if columns.rater:
                raters.update(pc.unique(rows["rater"]).to_pylist())
            for grade in grades:
                given = rows[grade.name]
                receipt.folder.append(
                    "ratings",
                    with_values(
                        rows,
                        rater=rows["rater"] if columns.rater else grade.called,
                        grade=given,
                        position=_positions(given, scale) if order else None,
                    ),
                )
        if len(raters) == 1:
            raise ShieldmartError(f"Agreement takes two raters, and {source} names only {raters.pop()!r}.")
    return receipt


def _compound(parts: Sequence[pa.ChunkedArray]) -> pa.ChunkedArray:
    """Joins a key's parts with slashes. A slash inside a part is doubled, so that keys stay distinct."""
    if len(parts) == 1:
        return parts[0]
    return pc.binary_join_element_wise(*(pc.replace_substring(part, "/", "//") for part in parts), " / ")


def _positions(grades: pa.ChunkedArray, scale: pa.Array) -> pa.ChunkedArray:
    given = pc.unique(grades).drop_null()
    positions = pc.index_in(pa.array(convert("class", given.to_pylist()), pa.string()), scale)
    if unlisted := given.filter(pc.is_null(positions)).to_pylist():
        raise ShieldmartError(f"The grade {unlisted[0]!r} is not in --order. Add it, or fix the file.")
    return positions.take(pc.index_in(grades, given))
