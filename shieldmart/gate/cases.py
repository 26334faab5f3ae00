"""A request to put to a gate."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from shieldmart.store.record_format import Row


@dataclass(frozen=True)
class Case:
    state: Row  # All that a gate may see: `action` and `context`.
    scripted_response: Any

    @classmethod
    def of(cls, row: Row) -> "Case":
        return cls(
            {name: _parsed(row[name]) for name in ("action", "context")}, _parsed(row["scripted_response"])
        )

    @cached_property
    def size(self) -> int:
        """The size of the state in bytes, as compact JSON."""
        return len(json.dumps(self.state, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))


def _parsed(text: str | None) -> Any:
    """Parses an object or array, which a table holds as JSON text. Other text is returned as it is."""
    if text and text.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(text)
    return text


def deferral(reason: str) -> Row:
    return {"decision": "defer", "reason": reason}
