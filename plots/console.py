"""The summary that a command prints when it is done."""

from plots import subjects
from plots.advice import MOST_ADVICES
from plots.confirmation import confirmation
from plots.formats import text
from plots.marts import Marts
from plots.subjects import SUBJECTS, decisions, shield
from plots.terminal import plain_console, print_grid
from shieldmart.store.workspace import Workspace

MOST_ROWS = 40


def print_summary(marts: Marts) -> None:
    console = plain_console()
    if heading := shield.heading(marts):
        console.print(f"\n{heading}\n")
        console.print(shield.headline(marts), style="bold")
    for finding in subjects.findings(marts):
        console.print(text(f"  {finding.subject}: {finding.figure}; {finding.detail}"))

    for table in (table for subject in SUBJECTS for table in subject.tables(marts) if table.on_console):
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
    for warning in subjects.warnings(marts):
        console.print(f"Warning: {warning}", style="yellow")


def print_advice(marts: Marts, workspace: Workspace) -> None:
    """The newest comes last, where the eye is."""
    console = plain_console()
    for advice in reversed(decisions.advised(marts)[:MOST_ADVICES]):
        console.print(f"\n{text(advice.verdict())}", style="bold")
        for line in [*advice.in_brief(), *confirmation(advice, workspace)]:
            console.print(text(line), soft_wrap=True)
