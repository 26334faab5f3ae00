"""A user's text, as DuckDB takes it for text."""

import glob
from pathlib import Path


def literal(text: object) -> str:
    return "null" if text is None else "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def pattern(path: Path) -> str:
    """DuckDB takes a path as a glob. This one matches the one file."""
    return literal(glob.escape(str(path)))
