"""Refuses a score that is picked by its position in lists whose order changes from row to row."""

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.errors import ShieldmartError
from shieldmart.importers.fields import Field


class Positions:
    """Classifiers sort their labels by score, so `output.0.score` is that of whichever label won."""

    def __init__(self, scores: Sequence[Field], others: Sequence[Field]) -> None:
        """Watches each entry's label, unless one of `others`, such as `--predicted`, expects it to vary."""
        entries = (re.fullmatch(r"(.+\.\d+)\.[^.]+", score.called) for score in scores)
        paths = {f"{entry[1]}.label" for entry in entries if entry} - {field.called for field in others}
        self._seen: dict[Field, set[str]] = {
            Field(f"entry_label{index}", source=path): set() for index, path in enumerate(sorted(paths))
        }
        self.fields = list(self._seen)

    def checked(self, rows: pa.Table) -> pa.Table:
        for field, seen in self._seen.items():
            seen.update(pc.unique(rows[field.name].drop_null())[:2].to_pylist())
            if len(seen) > 1:
                items, position, _ = field.called.rsplit(".", 2)
                first, second = sorted(seen)[:2]
                raise ShieldmartError(
                    f"Nothing was stored, since the entry {items}.{position} is {first!r} in some rows and "
                    f"{second!r} in others. Pick the entry by its label, as in --p {items}.LABEL. "
                    "For that, the classifier must give every label's score, and not only the highest."
                )
        return rows
