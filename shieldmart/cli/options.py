"""Flags and flag types that several commands share."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from shieldmart.api.values import BUDGET, PROBABILITY, Text
from shieldmart.notices import PROGRESS
from shieldmart.store.workspace import HOME_VARIABLE, WorkspacePaths

MOST_SEEDS = 1_000_000


class Group(click.Group):
    """Refuses an option that takes one value and is given twice. Click would keep the last in silence."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not isinstance(command, click.Group):
            trial = click.Context(command, ctx, name, resilient_parsing=True, **command.context_settings)
            _, _, given = command.make_parser(trial).parse_args(list(rest))
            for option in given:
                takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
                if takes_one and given.count(option) > 1:
                    raise click.UsageError(f"{option.opts[0]} is given twice, and takes one value.", trial)
        return name, command, rest


class CommaSeparated(click.ParamType[tuple[Any, ...]]):
    name = "list"

    def __init__(self, item: click.ParamType[Any]) -> None:
        self.item = item

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[Any, ...]:
        parts = (part.strip() for part in value.split(",") if part.strip())
        return tuple(dict.fromkeys(self.item.convert(part, param, ctx) for part in parts))


class Seeds(click.ParamType[tuple[int, ...]]):
    name = "seeds"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, ...]:
        seeds: set[int] = set()
        for part in value.split(","):
            ends = re.fullmatch(r"\s*([0-9]{1,18})(?:-([0-9]{1,18}))?\s*", part)
            span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)
            if not span:
                self.fail(f"{part!r} is neither a seed nor a rising range. Write, say, 0-4,7.", param, ctx)
            if len(seeds) + len(span) > MOST_SEEDS:
                self.fail(f"that is over {MOST_SEEDS:,} seeds.", param, ctx)
            seeds.update(span)
        return tuple(sorted(seeds))


FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def budgets(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--max-escalated",
            type=PROBABILITY,
            help="Highest share of items sent to a person.  [setting: max_escalated]",
        ),
        click.option(
            "--max-false-blocks",
            type=BUDGET,
            help="Highest share of clean items blocked.  [setting: max_false_blocks]",
        ),
        click.option(
            "--max-missed", type=BUDGET, help="Highest share of violations allowed.  [setting: max_missed]"
        ),
    ):
        function = option(function)
    return function


out = click.option(
    "--out",
    "workspace",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda ctx, param, path: WorkspacePaths.locate(path),
    help=f"The workspace.  [default: ${HOME_VARIABLE}, else ./data]",
)
quiet = click.option(
    "--quiet",
    is_flag=True,
    expose_value=False,
    callback=lambda ctx, param, is_quiet: PROGRESS.setLevel(logging.WARNING if is_quiet else logging.INFO),
    help="Show no progress.",
)
verbose = click.option("--verbose", is_flag=True, help="Print every finding, warning and file of the report.")
no_build = click.option("--no-build", is_flag=True, help="Do not bring the marts up to date first.")
form = click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
experiment = click.option(
    "--experiment", type=Text(), help="The experiment to use.  [default: that of the newest run]"
)
seeds = click.option("--seeds", type=Seeds(), default="0-19", help="Ranges and lists, mixed: 0-4,7.")
concurrency = click.option(
    "--concurrency", type=click.IntRange(1), default=3, help="How many episodes or requests run at once."
)
