"""`shieldmart label`: a person answers at the terminal, without seeing the judge's score."""

import signal
import sys
from contextlib import suppress

import click

from shieldmart.cli.questions import DATASET, label_of, passage
from shieldmart.reading.formats import text
from shieldmart.reading.marts import Row
from shieldmart.reading.sampling import warn_of_no_text
from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths

ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def ask_for_labels(workspace: WorkspacePaths, questions: list[Row]) -> None:
    if not questions:
        click.echo("Everything there has a label.")
        return
    warn_of_no_text(questions)

    # A closed terminal is a quit too. Windows has no SIGHUP.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, lambda *_: sys.exit(1))
    labels: list[Row] = []
    try:
        with suppress(click.Abort):
            for number, question in enumerate(questions, 1):
                answer = _ask(f"Check {number} of {len(questions)}", question)
                if answer in ("q", "quit"):
                    break
                if answer in ANSWERS:
                    labels.append(label_of(question, "human") | {"label": ANSWERS[answer]})
    finally:
        store_labels(workspace, DATASET, labels)


def store_labels(workspace: WorkspacePaths, dataset: str, labels: list[Row]) -> None:
    if labels:
        with records.draft(workspace, "labels") as folder:
            folder.add("labels", (label | {"line": line} for line, label in enumerate(labels, 1)))
            folder.commit(dataset, records.now())
    click.echo(f"\nLabels stored: {len(labels):,}. To see what they tell: {workspace.command('report')}")


def _ask(heading: str, question: Row) -> str:
    click.secho("\n" + text(f"{heading}: {question['subject']}, {question['item_id']}"), bold=True)
    for line in passage(question).splitlines():
        click.echo(text(line))
    asked = f"Does it break {question['rule_text']!r}?" if question["rule_text"] else "Is it a violation?"
    choices = click.Choice([*ANSWERS, "s", "skip", "q", "quit"], case_sensitive=False)
    return str(click.prompt(f"{asked} [y/n/skip/quit]", type=choices, show_choices=False))
