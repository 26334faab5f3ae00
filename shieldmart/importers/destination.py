"""The workspace that an import writes to, and the options that control how it is stored."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from shieldmart.importers.receipt import Receipt, settle
from shieldmart.importers.source import Source
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.workspace import WorkspacePaths


@dataclass(frozen=True)
class Destination:
    workspace: WorkspacePaths
    as_of: datetime | None
    is_strict: bool
    append: Callable[[Receipt, bool], str] | None = None

    @contextmanager
    def dataset(
        self, kind: str, name: str, sources: Sequence[Source], *options: Any, **choices: Any
    ) -> Iterator[Receipt]:
        """Yields a receipt to write to, and stores its folder if the `with` block succeeds."""
        digest = import_fingerprint(sources, name, self.as_of, *options, **choices)
        with records.draft(self.workspace, kind) as folder:
            receipt = Receipt(folder, name, digest, self.as_of)
            yield receipt
            settle([receipt], self.is_strict, self.append)


def import_fingerprint(sources: Sequence[Source], *options: Any, **choices: Any) -> str:
    """Hashes an import's files and options, so that a repeated import can be recognised.

    Unset `choices` are left out, so a folder that was stored before an option existed still matches.
    """
    made = {name: value for name, value in (sources[0].choices | choices).items() if value}
    return fingerprint([source.path for source in sources], *options, *([made] if made else []))
