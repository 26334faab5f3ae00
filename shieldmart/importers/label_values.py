"""Which values of a label column are true, which are false, and which are no label."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import convert
from shieldmart.notices import warn
from shieldmart.words import quoted

ALL_THE_REST = "*"


class LabelValues:
    """Maps label values to true, false or unlabelled.

    If only one class is declared, a single undeclared value is taken as the other class. More than one
    undeclared value is refused.
    """

    def __init__(self, positives: Sequence[str], negatives: Sequence[str], unknowns: Sequence[str]) -> None:
        self._has_rest = ALL_THE_REST in negatives
        self._declares_positives, self._declares_negatives = bool(positives), bool(negatives)
        self._positives = convert("class", positives) or ["1"]
        declared = {
            True: self._positives,
            False: convert("class", negatives),
            None: convert("class", unknowns),
        }
        self._meanings: dict[str, bool | None] = {}
        for meaning, values in declared.items():
            for value in filter(None, values):
                if self._meanings.setdefault(value, meaning) is not meaning:
                    raise ShieldmartError(
                        f"The label {value!r} is given two meanings. Give it to only one of --positive, "
                        "--negative and --unlabelled."
                    )
        self._seen: set[str] = set()

    def truths(self, values: pa.ChunkedArray) -> pa.ChunkedArray:
        distinct = pc.unique(values).drop_null()
        meanings = [self._of_cell(value) for value in distinct.to_pylist()]
        return pa.array(meanings, pa.bool_()).take(pc.index_in(values, distinct))

    def _of_cell(self, cell: str) -> bool | None:
        """A cell with several choices is true if any of them is, whatever the others mean."""
        choices = [cell] if cell in self._meanings else self._joined_choices(cell) or _choices_in(cell)
        meanings = [self._meaning(choice) for choice in choices]
        if len(set(meanings)) > 1 and len(set(choices)) < len(choices):
            raise ShieldmartError(
                f"The label {cell:.60} looks like the votes of several people. Nothing was stored. "
                "Import the scores without --label, and give `import labels` a row for each vote."
            )
        declared = [choice for choice in choices if self._meanings.get(choice)]
        self._seen.update(declared or choices)
        return True if True in meanings else None if None in meanings else False

    def _joined_choices(self, cell: str) -> list[str]:
        """Splits a cell such as `Spam, Toxic`, but only if one part is a declared positive.

        Otherwise the comma may be part of a class's name.
        """
        parts = [part.strip() for part in re.split("[,;|]", cell)]
        return parts if not cell.startswith(("[", "{")) and any(map(self._meanings.get, parts)) else []

    def _meaning(self, value: str) -> bool | None:
        if value in self._meanings or value == "none":
            return self._meanings.get(value)
        return self._declares_negatives and not self._has_rest

    @property
    def undeclared(self) -> list[str]:
        return [] if self._has_rest else sorted(self._seen - self._meanings.keys() - {"none"})

    def check(self, assumed_before: Sequence[str]) -> None:
        """Refuses ambiguous label values, and warns of likely mistakes in the flags.

        `assumed_before` has the undeclared value of the version that these rows are appended to.
        """
        has_positives = self._declares_positives or not self._seen.isdisjoint(self._positives)
        undeclared = sorted({*self.undeclared, *assumed_before}) if self.undeclared else []
        if len(undeclared) > (0 if has_positives and self._declares_negatives else 1):
            raise ShieldmartError(
                f"Nothing was stored, since these label values are not declared: {quoted(undeclared)}. "
                "Declare each with --positive, --negative or --unlabelled. "
                f"--negative '{ALL_THE_REST}' makes all the rest false."
            )
        if True not in map(self._meaning, self._seen):
            warn(f"no label is {quoted(self._positives)}, so no row is a positive. Check --positive.")
        elif self._declares_positives and (unseen := sorted(set(self._positives) - self._seen - {None})):
            warn(f"no label is {quoted(unseen)}. Check the spelling of --positive.")
        if "none" in self._seen - self._meanings.keys():
            warn("rows labelled 'none' count as unlabelled. If that is a class, declare it with --negative.")


def _choices_in(cell: str) -> list[str]:
    """Returns the choices in a list, or in Label Studio's object around one. Other cells are one choice."""
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        match ast.literal_eval(cell) if cell.startswith(("[", "{")) else None:
            case {"choices": list(choices)} | list(choices) if choices:
                return [choice for choice in convert("class", list(map(str, choices))) if choice] or [cell]
    return [cell]


@dataclass
class Shares:
    """Detects a label column that holds shares of raters, as opposed to a few corrupt values."""

    count: int = 0

    def add(self, problems: pa.Table) -> None:
        is_share = pc.match_substring_regex(problems["detail"], r" is 0?[.,]\d*[1-9]\d*, not true/false")
        self.count += pc.sum(is_share).as_py() or 0

    def check(self, usable: int) -> None:
        if self.count > max(1, 0.02 * usable):
            raise ShieldmartError(
                f"{self.count:,} labels lie between 0 and 1, so they look like shares of raters. Nothing was "
                "stored. Give --label-at with the lowest share that counts as true, such as --label-at 0.5."
            )


def at_least(values: pa.ChunkedArray, limit: float, unknowns: Sequence[str] = ()) -> pa.ChunkedArray:
    """Applies `--label-at`: true from `limit` up. NaN and the `unknowns` become unlabelled."""
    is_unknown = pc.is_in(values, pa.array(convert("number", unknowns), pa.float64()))
    return pc.if_else(pc.or_(pc.is_nan(values), is_unknown), None, pc.greater_equal(values, limit))
