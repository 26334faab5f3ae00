"""The summary that a command prints when it is done: the opening of the page, or all of its words."""

from collections.abc import Iterable, Iterator, Sequence

from shieldmart.plots.chapters import Chapter, other_experiments
from shieldmart.plots.sections import Section
from shieldmart.plots.tables import Table
from shieldmart.reading.formats import text
from shieldmart.reading.marts import Marts
from shieldmart.verdicts.confirmation import what_was_measured
from shieldmart.verdicts.passage import Grid, Line
from shieldmart.verdicts.remedies import Step
from shieldmart.words import counted, listed

MOST_WARNINGS = 3
MOST_LISTED = 5
MOST_IN_FULL = 20
MOST_ROWS = 40


def summary(marts: Marts, reported: Sequence[Chapter], is_verbose: bool) -> Iterator[Line | Grid]:
    shown = reported[: MOST_IN_FULL if is_verbose else 1]
    for chapter in shown:
        yield from _lines([chapter.caption])
        yield Line(text(chapter.verdict.words), is_heading=True)
        yield from _warnings(alert.words for alert in chapter.alerts)
        yield from (_in_full if is_verbose else _in_brief)(marts, chapter)
        yield Line()

    rest = reported[len(shown) :]
    yield from _others([chapter for chapter in rest if chapter.topic.kind != "records"])
    for chapter in (chapter for chapter in rest if chapter.topic.kind == "records"):
        yield from _first_warnings(chapter.warnings)  # What was left out may bear on any figure above.
    if others := list(other_experiments(marts)):
        yield from _lines([f"Other experiments, for --experiment: {listed(others, MOST_IN_FULL)}."])
    if not marts.build["record_folders"]:
        yield Line(
            "The workspace holds no records yet. Start with `shieldmart run --all` or `shieldmart import`."
        )


def results_of(marts: Marts, run_names: Sequence[str]) -> Iterator[Line]:
    """What the runs that were just made found, since the summary is of the default run."""
    for name in run_names:
        yield Line(text(what_was_measured(marts.one("aggregates", run_name=name), "Result")))
    if run_names:
        yield Line()


def _in_brief(marts: Marts, chapter: Chapter) -> Iterator[Line | Grid]:
    """The first section, the first warnings, and of any other verdict its reason and its first step."""
    lead, *rest = chapter.ordered
    warnings = list(dict.fromkeys(warning for section in chapter.ordered for warning in section.warnings))
    yield from _lines([*chapter.verdicts(lead), *lead.answer, *map(str, lead.findings)])
    yield from _first_warnings(warnings)
    yield from _lines(lead.small_print)
    yield from _steps(lead.steps)
    yield from _tables(marts, (table for table in lead.tables if table.is_open))
    for section in filter(chapter.verdicts, rest):
        yield from _heading(section)
        yield from _lines([" ".join([*chapter.verdicts(section), *section.answer[:1]])])
        yield from _steps(section.steps[:1])


def _in_full(marts: Marts, chapter: Chapter) -> Iterator[Line | Grid]:
    for section in chapter.ordered:
        if section.has_answer and section is not chapter.ordered[0]:
            yield from _heading(section)
        yield from _lines([*chapter.verdicts(section), *section.answer, *map(str, section.findings)])
        yield from _warnings(section.warnings)
        yield from _lines(section.small_print)
        yield from _steps(section.steps)
        yield from _tables(marts, section.tables)


def _others(chapters: Sequence[Chapter]) -> Iterator[Line]:
    for chapter in chapters[:MOST_LISTED]:
        count = len(set(chapter.warnings) - {chapter.verdict.words})
        warnings = f" It has {counted(count, 'warning')}." * bool(count)
        yield Line(text(f"{chapter.caption}: {chapter.verdict.words}{warnings}"))
    if rest := chapters[MOST_LISTED:]:
        harmed = sum(chapter.verdict.tone == "harm" for chapter in rest)
        yield Line(f"The report has {len(rest):,} more{f', of which {harmed:,} need action' * bool(harmed)}.")


def _heading(section: Section) -> list[Line]:
    return [Line(), Line(section.question, is_heading=True)]


def _lines(lines: Iterable[str]) -> Iterator[Line]:
    return (Line(text(line)) for line in lines)


def _warnings(warnings: Iterable[str]) -> Iterator[Line]:
    return (Line(text(f"Warning: {warning}"), is_warning=True) for warning in warnings)


def _first_warnings(warnings: Sequence[str]) -> Iterator[Line]:
    yield from _warnings(warnings[:MOST_WARNINGS])
    if more := warnings[MOST_WARNINGS:]:
        yield Line(f"--verbose shows {counted(len(more), 'more warning')}.", is_warning=True)


def _steps(steps: Iterable[Step]) -> Iterator[Line]:
    return _lines(f"{'      ' if place else 'Next: '}{step}" for place, step in enumerate(steps))


def _tables(marts: Marts, tables: Iterable[Table]) -> Iterator[Line | Grid]:
    for table in tables:
        if not (table.on_console and (sheet := table.read(marts, MOST_ROWS)).rows):
            continue
        columns = sheet.columns
        brackets = ", with 95% intervals in brackets" * any(column.has_interval for column in columns)
        yield Line()
        yield Line(f"{table.title}{brackets}", is_heading=True)
        cells = [[column.cell(row) for column in columns] for row in sheet.rows]
        yield Grid([column.header for column in columns], [column.is_text for column in columns], cells)
        if sheet.has_more:
            yield Line(f"These are the first {MOST_ROWS} rows.")
