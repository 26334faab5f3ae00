"""Quotes a user's text for DuckDB's SQL."""

import glob
from pathlib import Path


def literal(text: object) -> str:
    return "null" if text is None else "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def pattern(path: Path) -> str:
    """Quotes a path. DuckDB reads a path as a glob, so it is escaped to match only that file."""
    return literal(glob.escape(str(path)))
