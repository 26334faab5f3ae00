"""The summary that a command prints when it is done."""

import sys
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from plots import verdict
from plots.marts import Marts
from plots.tables import Section

MOST_ROWS = 40


def print_grid(headers: Sequence[str], is_text: Sequence[bool], rows: Sequence[Sequence[str]]) -> None:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header, is_left in zip(headers, is_text, strict=True):
        grid.add_column(Text(header), justify="left" if is_left else "right", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    _console().print(grid)


def _console() -> Console:
    # A file or a pipe has no width to fit.
    return Console(width=None if sys.stdout.isatty() else 100_000, markup=False, emoji=False, highlight=False)


def print_summary(marts: Marts, sections: Sequence[Section]) -> None:
    console = _console()
    if heading := verdict.heading(marts):
        console.print(f"\n{heading}\n")
        console.print(verdict.headline(marts), style="bold")
    for finding in verdict.findings(marts):
        console.print(f"  {finding.subject}: {finding.figure}; {finding.detail}")

    for table in (table for section in sections for table in section.tables if table.on_console):
        if rows := marts.rows(table.sql):
            console.print(f"\n{table.title}", style="bold")
            has_intervals = any(column.has_interval for column in table.columns)
            console.print(
                table.note + (" 95% intervals are in brackets." if has_intervals else ""), style="dim"
            )
            cells = [[column.cell(row) for column in table.columns] for row in rows[:MOST_ROWS]]
            print_grid([c.header for c in table.columns], [c.is_text for c in table.columns], cells)
            if len(rows) > MOST_ROWS:
                console.print(f"The first {MOST_ROWS} of {len(rows):,} rows of {table.source}.")

    if not marts.build["record_folders"]:
        console.print(
            "The workspace holds no records yet. Start with `shieldmart run --all` or `shieldmart import`."
        )
    console.print()
    for warning in verdict.warnings(marts):
        console.print(f"Warning: {warning}", style="yellow")
