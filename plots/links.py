"""The way from a number to what lies behind it."""

import hashlib
from dataclasses import dataclass
from urllib.parse import urlencode


@dataclass(frozen=True)
class Link:
    """A function of plots/cases.py, or a topic, with its arguments."""

    view: str
    arguments: tuple[tuple[str, str], ...]

    @property
    def url(self) -> str:
        """Where `serve` has it."""
        return f"/show/{self.view}?{urlencode(self.arguments)}"

    @property
    def anchor(self) -> str:
        """Where the mailed file has it, if it does."""
        return f"{self.view}-{hashlib.sha256(self.url.encode()).hexdigest()[:10]}"


def link(view: str, /, **arguments: object) -> Link:
    return Link(
        view, tuple(sorted((key, str(value)) for key, value in arguments.items() if value is not None))
    )
