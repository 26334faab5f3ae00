"""Which values of a label column are true, which are false, and which are no label."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import convert
from shieldmart.notices import warn
from shieldmart.words import quoted

ALL_THE_REST = "*"


class LabelValues:
    """Where only one class is declared, a single other value is the other class. Any more are refused."""

    def __init__(self, positives: Sequence[str], negatives: Sequence[str], unknowns: Sequence[str]) -> None:
        self._has_rest = ALL_THE_REST in negatives
        self._declares_positives, self._declares_negatives = bool(positives), bool(negatives)
        self._positives = convert("class", positives or ["true"])
        declared = {
            True: self._positives,
            False: convert("class", negatives),
            None: convert("class", unknowns),
        }
        self._meanings: dict[str, bool | None] = {}
        for meaning, values in declared.items():
            for value in filter(None, values):
                if self._meanings.setdefault(value, meaning) is not meaning:
                    raise ShieldmartError(f"The label {value!r} is given two meanings. Keep one of them.")
        self._seen: set[str] = set()

    def truths(self, values: pa.ChunkedArray) -> pa.ChunkedArray:
        distinct = pc.unique(values).drop_null()
        self._seen.update(distinct.to_pylist())
        meanings = [self._meaning(value) for value in distinct.to_pylist()]
        return pa.array(meanings, pa.bool_()).take(pc.index_in(values, distinct))

    def _meaning(self, value: str) -> bool | None:
        if value in self._meanings or value == "none":
            return self._meanings.get(value)
        return self._declares_negatives and not self._has_rest

    @property
    def undeclared(self) -> list[str]:
        return [] if self._has_rest else sorted(self._seen - self._meanings.keys() - {"none"})

    def check(self, assumed_before: Sequence[str]) -> None:
        """`assumed_before` has the undeclared value of the version that these rows are appended to."""
        has_positives = self._declares_positives or not self._seen.isdisjoint(self._positives)
        undeclared = sorted({*self.undeclared, *assumed_before}) if self.undeclared else []
        if len(undeclared) > (0 if has_positives and self._declares_negatives else 1):
            raise ShieldmartError(
                f"Nothing was stored, since nothing says what these labels mean: {quoted(undeclared)}. "
                "Declare each with --positive, --negative or --unlabelled. "
                f"--negative '{ALL_THE_REST}' makes all the rest false."
            )
        if True not in map(self._meaning, self._seen):
            warn(f"no label is {quoted(self._positives)}, so no row is a positive. Check --positive.")
        elif self._declares_positives and (unseen := sorted(set(self._positives) - self._seen - {None})):
            warn(f"no label is {quoted(unseen)}. Check the spelling of --positive.")
        if "none" in self._seen - self._meanings.keys():
            warn("rows labelled 'none' count as unlabelled. If that is a class, declare it with --negative.")
