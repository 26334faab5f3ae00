"""Lines and tables of words, which read the same at a terminal, in a string and in a notebook."""

import html
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

UNLIMITED_WIDTH = 100_000


@dataclass(frozen=True)
class Line:
    text: str = ""
    is_heading: bool = False
    is_warning: bool = False

    def as_text(self, width: int = UNLIMITED_WIDTH) -> str:
        return self.text

    def as_html(self) -> str:
        words = f"<strong>{html.escape(self.text)}</strong>" if self.is_heading else html.escape(self.text)
        return f'<div style="white-space: pre-wrap">{words or " "}</div>'


@dataclass(frozen=True)
class Grid:
    headers: Sequence[str]
    is_text: Sequence[bool]  # Any other column is of numbers, and is aligned to the right.
    rows: Sequence[Sequence[str]]

    def as_text(self, width: int = UNLIMITED_WIDTH) -> str:
        from rich import box, console, table, text  # Most verdicts have no table, and need not wait for this.

        grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for header, is_left in zip(self.headers, self.is_text, strict=True):
            grid.add_column(text.Text(header), justify="left" if is_left else "right", overflow="fold")
        for row in self.rows:
            grid.add_row(*map(text.Text, row))
        drawn = io.StringIO()
        console.Console(file=drawn, width=width, force_jupyter=False, color_system=None).print(grid)
        return drawn.getvalue().removesuffix("\n")

    def as_html(self) -> str:
        rows = [self._cells("th", self.headers), *(self._cells("td", row) for row in self.rows)]
        return f"<table>{''.join(f'<tr>{cells}</tr>' for cells in rows)}</table>"

    def _cells(self, tag: str, cells: Iterable[str]) -> str:
        sides = ("left" if is_left else "right" for is_left in self.is_text)
        return "".join(
            f'<{tag} style="text-align: {side}">{html.escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )


@dataclass(frozen=True)
class Figure:
    """One number that stands out, with the sentences that go beside it."""

    subject: str
    number: str
    detail: str
    is_bad: bool = False

    def __str__(self) -> str:
        return f"  {self.subject}: {self.number}. {self.detail}".rstrip()


Passage = Sequence[Line | Grid]
