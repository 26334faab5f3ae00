"""The summary that a command prints when it is done: the opening of the page, briefly."""

from collections.abc import Iterator, Sequence

from shieldmart.plots.chapters import Chapter, other_experiments
from shieldmart.plots.subjects.decisions import advice_on
from shieldmart.plots.tables import Table
from shieldmart.reading import formats
from shieldmart.reading.formats import text
from shieldmart.reading.marts import Marts
from shieldmart.verdicts.confirmation import confirmation
from shieldmart.verdicts.passage import Grid, Line
from shieldmart.words import listed

MOST_IN_FULL = 3
MOST_LISTED = 20
MOST_ROWS = 40


def summary(marts: Marts, reported: Sequence[Chapter]) -> Iterator[Line | Grid]:
    for place, chapter in enumerate(reported[:MOST_LISTED]):
        yield Line()
        yield Line(text(chapter.verdict.words), is_heading=True)
        if place < MOST_IN_FULL:
            yield from (Line(text(line)) for line in _answers(chapter))
            for table in (table for section in chapter.sections for table in section.tables):
                if table.on_console:
                    yield from _table(marts, table)
        for warning in dict.fromkeys(warning for section in chapter.sections for warning in section.warnings):
            yield Line(text(f"Warning: {warning}"), is_warning=True)

    if len(reported) > MOST_LISTED:
        yield Line(f"\nThe report has {len(reported) - MOST_LISTED:,} more.")
    if others := list(other_experiments(marts)):
        yield Line("\n" + text(f"Other experiments, for --experiment: {listed(others, MOST_LISTED)}."))
    if not marts.build["record_folders"]:
        yield Line(
            "The workspace holds no records yet. Start with `shieldmart run --all` or `shieldmart import`."
        )
    yield Line()


def runs_to_try(reported: Sequence[Chapter]) -> Iterator[Line]:
    """The last lines, which stay on the screen: the simulator's pair, and the command that tries it."""
    for chapter in reported:
        advice = advice_on(chapter.topic) if chapter.topic.is_experiment else None
        if advice and (step := confirmation(advice)) and step.command:
            pair = formats.pair(advice.best)
            yield Line(f"\nTo try the suggested pair, {pair}, in a run:\n  {text(step.command)}")


def _answers(chapter: Chapter) -> Iterator[str]:
    for section in chapter.answers:
        yield from chapter.sentences(section)
        for finding in section.findings:
            yield f"  {finding.subject}: {finding.figure}; {finding.detail}. {finding.caveat or ''}".rstrip()
        yield from section.small_print
        yield from (f"Next: {step}" for step in section.steps)


def _table(marts: Marts, table: Table) -> Iterator[Line | Grid]:
    if not (sheet := table.read(marts, MOST_ROWS)).rows:
        return
    columns = sheet.columns
    brackets = ", with 95% intervals in brackets" * any(column.has_interval for column in columns)
    yield Line()
    yield Line(f"{table.title}{brackets}", is_heading=True)
    cells = [[column.cell(row) for column in columns] for row in sheet.rows]
    yield Grid([column.header for column in columns], [column.is_text for column in columns], cells)
    if sheet.has_more:
        yield Line(f"These are the first {MOST_ROWS} rows.")
