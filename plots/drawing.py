"""A figure that is drawn only if its data, or the code that draws, has changed."""

import hashlib
import io
import json
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from plots.canvas import STYLE
from shieldmart.store.fingerprint import fingerprint


class Drawing:
    """`draw` must look at nothing but `data`, which is rows of the marts and text."""

    def __init__(self, name: str, draw: Callable[..., Figure], *data: Any) -> None:
        self.name, self._draw, self._data = name, draw, data

    @contextmanager
    def figure(self) -> Iterator[Figure]:
        """Matplotlib reads the style again when it renders, so do that inside the block."""
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            yield self._draw(*self._data)

    def png(self, earlier: Path) -> bytes:
        """Each image carries a fingerprint of what it shows, by which the earlier one is known to serve."""
        # The last digits of a sum depend on the order of its parts.
        data = json.loads(
            json.dumps(self._data, default=str), parse_float=lambda digits: f"{float(digits):.9g}"
        )
        key = fingerprint([], _code(), data)
        if earlier.exists() and key.encode() in (image := earlier.read_bytes()):
            return image
        buffer = io.BytesIO()
        with self.figure() as figure:
            figure.savefig(buffer, format="png", metadata={"Software": None, "Comment": key})
        return buffer.getvalue()


@cache
def _code() -> str:
    return fingerprint(sorted(Path(__file__).parent.rglob("*.py")), matplotlib.__version__)


def file_stem(prefix: str, name: str) -> str:
    """Safe as a file name whatever the user's name holds, and distinct for distinct names."""
    slug = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:60]
    return (
        f"{prefix}_{slug}"
        if slug == name
        else f"{prefix}_{slug}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    )
