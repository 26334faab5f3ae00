"""Prints to the terminal, with a user's text kept as text."""

import sys
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text


def print_grid(headers: Sequence[str], is_text: Sequence[bool], rows: Sequence[Sequence[str]]) -> None:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header, is_left in zip(headers, is_text, strict=True):
        grid.add_column(Text(header), justify="left" if is_left else "right", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    plain_console().print(grid)


def plain_console() -> Console:
    # A file or a pipe has no width to fit.
    return Console(width=None if sys.stdout.isatty() else 100_000, markup=False, emoji=False, highlight=False)
