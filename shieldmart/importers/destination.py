"""Where an import goes, and on what terms."""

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
        """Stores what the block writes, unless it fails."""
        digest = import_fingerprint(sources, name, self.as_of, *options, **choices)
        with records.draft(self.workspace, kind) as folder:
            receipt = Receipt(folder, name, digest, self.as_of)
            yield receipt
            settle([receipt], self.is_strict, self.append)


def import_fingerprint(sources: Sequence[Source], *options: Any, **choices: Any) -> str:
    """A choice that was not made leaves no trace, so that a folder from before it existed is still found."""
    made = {name: value for name, value in (sources[0].choices | choices).items() if value}
    return fingerprint([source.path for source in sources], *options, *([made] if made else []))
