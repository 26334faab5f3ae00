"""Shows at the terminal what the library returns, and what it says on the way."""

import logging
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from shieldmart.notices import NOTES, PROGRESS, ShieldmartWarning, VerdictWarning
from shieldmart.verdicts.passage import UNLIMITED_WIDTH, Line, Passage


def show(passage: Passage) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else UNLIMITED_WIDTH
    for part in passage:
        is_heading, is_warning = (
            (part.is_heading, part.is_warning) if isinstance(part, Line) else (False, False)
        )
        click.secho(part.as_text(width), bold=is_heading or None, fg="yellow" if is_warning else None)


class Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=record.name == PROGRESS.name)


@contextmanager
def showing_notices() -> Iterator[None]:
    """Notes go to standard output, and progress and warnings to standard error."""
    handler, show_others = Echo(), warnings.showwarning

    def show_warning(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if issubclass(category, ShieldmartWarning):
            click.echo(f"Warning: {message}", err=True)
        else:
            show_others(message, category, *place, **more)

    with warnings.catch_warnings():
        warnings.simplefilter("always", ShieldmartWarning)
        warnings.simplefilter("ignore", VerdictWarning)
        warnings.showwarning = show_warning
        for logger in (NOTES, PROGRESS):
            logger.setLevel(logging.INFO)
            logger.addHandler(handler)
            logger.propagate = False  # A user's judge may set up logging of its own.
        try:
            yield
        finally:
            for logger in (NOTES, PROGRESS):
                logger.setLevel(logging.NOTSET)
                logger.removeHandler(handler)
                logger.propagate = True


def print_json(**document: Any) -> None:
    from shieldmart.reading.documents import dumps

    print(dumps(document).decode(), end="")
