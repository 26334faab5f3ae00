"""index.html, which can be mailed, and the pages that `serve` adds to it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import duckdb

from shieldmart.plots.cases import VIEWS
from shieldmart.plots.chapters import Chapter, other_experiments
from shieldmart.plots.charts import Chart
from shieldmart.plots.explorer import with_rows
from shieldmart.plots.glossary import Glossary
from shieldmart.plots.links import Link, link
from shieldmart.plots.sections import Section
from shieldmart.plots.tables import Sheet, Table
from shieldmart.plots.templating import TEMPLATES
from shieldmart.reading.marts import Marts

MOST_BYTES = 4_500_000
MOST_ROWS = 60
MOST_CHARTS = 8  # of one section


@dataclass(frozen=True)
class Selection:
    """How much the mailed file holds."""

    listed: int = 48
    chapters: int = 12
    cases: int = 48
    letters: int = 600  # of a cell

    def halved(self) -> "Selection":
        return Selection(self.listed // 2, max(1, self.chapters // 2), self.cases // 2, self.letters)


@dataclass(frozen=True)
class Part:
    """A section, as the page shows it."""

    section: Section
    anchor: str
    charts: Sequence[Chart]
    sheets: Sequence[tuple[Table, Sheet]]


@dataclass
class Reader:
    """What a template asks of the marts."""

    marts: Marts
    with_text: bool = True
    is_served: bool = False
    held: Collection[Link] = ()  # what a link can reach without leaving the page
    letters: int | None = None
    page: int = 1
    glossary: Glossary = field(default_factory=Glossary)

    def sheet(self, table: Table) -> Sheet:
        table = replace(
            table, columns=[each for each in table.columns if self.is_served or not each.is_served]
        )
        return table.read(self.marts, MOST_ROWS, self.first_row - 1)

    def sheets(self, section: Section) -> list[tuple[Table, Sheet]]:
        return [(table, sheet) for table in section.tables if (sheet := self.sheet(table)).rows]

    def parts(self, chapter: Chapter) -> list[Part]:
        """The sections that have something to show."""
        parts = []
        for place, section in enumerate(chapter.ordered):
            charts = [chart for chart in section.charts if chart.is_telling][:MOST_CHARTS]
            part = Part(section, f"{chapter.topic.link.anchor}-{place}", charts, self.sheets(section))
            if section.has_answer or section.cases or part.charts or part.sheets:
                parts.append(part)
        return parts

    @property
    def first_row(self) -> int:
        return MOST_ROWS * (self.page - 1) + 1

    def turned(self, shown: Link, table: Table, pages: int) -> Link:
        return link(shown.view, **dict(shown.arguments), table=table.title, page=self.page + pages)

    def render(self, template: str, **values: Any) -> str:
        return TEMPLATES.get_template(template).render(reader=self, with_rows=with_rows, **values)


def mailed_page(marts: Marts, reported: Sequence[Chapter], with_text: bool, is_served: bool = False) -> bytes:
    """One file that makes no request. It holds less, until it is small enough to send."""
    selection = Selection()
    while (
        len(content := _page(Reader(marts, with_text, is_served), reported, selection)) > MOST_BYTES
        and selection.cases
    ):
        selection = selection.halved()
    return content


def _page(reader: Reader, reported: Sequence[Chapter], selection: Selection) -> bytes:
    shown = [
        chapter
        for place, chapter in enumerate(reported)
        if place < selection.chapters or chapter.topic.kind == "records"
    ]
    reader.letters = selection.letters
    cases = _cases(reader, shown, selection.cases)
    reader.held = {*cases, *(chapter.topic.link for chapter in shown)}
    return reader.render(
        "index.html",
        chapters=shown,
        listed=reported[1 : selection.listed],
        unlisted=max(0, len(reported) - selection.listed),
        experiments=other_experiments(reader.marts),
        cases=cases,
    ).encode()


def _cases(reader: Reader, shown: Sequence[Chapter], most: int) -> dict[Link, Section]:
    """The cases that the chapters name, each followed by those that it names. An alert's come first."""
    waiting = [alert.link for chapter in shown for alert in chapter.alerts]
    waiting += [case for chapter in shown for section in chapter.sections for case in section.cases.values()]
    found: dict[Link, Section] = {}
    while waiting and len(found) < most:
        if (case := waiting.pop(0)) in found:
            continue
        # The views read records/, which a copy of the marts lacks, and Spark does not export them.
        with suppress(duckdb.IOException, duckdb.CatalogException):
            section = VIEWS[case.view](reader.marts, **dict(case.arguments))
            if reader.sheets(section):
                found[case] = section
                waiting[:0] = section.cases.values()
    return found
