"""Which values of a label column are true, which are false, and which are no label."""

from collections.abc import Sequence

import click
import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.fields import convert
from shieldmart.words import quoted


class LabelValues:
    """With no `negatives`, a value that is not positive is assumed to be false, unless it is None."""

    def __init__(self, positives: Sequence[str], negatives: Sequence[str]) -> None:
        self._positives = convert("class", positives or ["true"])
        self._negatives = convert("class", negatives)
        self._seen: dict[str, bool | None] = {}

    def truths(self, values: pa.ChunkedArray) -> pa.ChunkedArray:
        distinct = pc.unique(values).drop_null()
        meanings = {value: self._meaning(value) for value in distinct.to_pylist()}
        self._seen |= meanings
        return pa.array(meanings.values(), pa.bool_()).take(pc.index_in(values, distinct))

    def _meaning(self, value: str) -> bool | None:
        if value in self._positives or value in self._negatives:
            return value in self._positives
        return None if self._negatives or value == "none" else False

    def _meaning_of(self, meaning: bool | None) -> list[str]:
        return sorted(value for value, own in self._seen.items() if own is meaning)

    @property
    def doubtful(self) -> str | None:
        """The values that were assumed to be false, if there are several. One may mean "not known"."""
        assumed = [] if self._negatives else self._meaning_of(False)
        return quoted(assumed) if len(assumed) > 1 else None

    def warn(self, false_means: str) -> None:
        if not self._meaning_of(True):
            _warn(f"no label is {quoted(self._positives)}, so no row is a positive. Check --positive.")
        if self.doubtful:
            _warn(
                f"the labels {self.doubtful} are all taken as {false_means}. "
                "If one means that the truth is not known, name the others with --negative."
            )
        if unlabelled := self._meaning_of(None):
            remedy = "" if self._negatives else f" If that means {false_means}, name it with --negative."
            _warn(f"rows labelled {quoted(unlabelled)} count as unlabelled.{remedy}")


def _warn(text: str) -> None:
    click.echo(f"Warning: {text}", err=True)
