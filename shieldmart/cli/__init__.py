"""The command line. Each command imports what it needs when it runs, so that --help answers at once."""

import io
import sys
from typing import Any

import click

from shieldmart.cli import imports, judging, labels, marts, policies, run, studies, withdrawing
from shieldmart.cli.options import Group
from shieldmart.cli.terminal import showing_notices
from shieldmart.errors import ShieldmartError, UsageError

SECTIONS = {
    "Your own data": [
        *(imports.import_group, marts.recommend, policies.ship, policies.status),
        *(labels.sample, labels.label, withdrawing.retire, withdrawing.forget),
    ],
    "Reading the results": [marts.report, marts.serve, marts.query, marts.check, marts.build],
    "Asking a judge": [judging.judge, judging.autolabel, judging.gate, studies.baseline],
    "The simulator": [run.run, studies.train, studies.score_policy],
}


class Shieldmart(Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with showing_notices():
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when a reader such as `head` has had enough.
        except UsageError as error:
            raise click.UsageError(str(error)) from error
        except (ShieldmartError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException(
                "There is not enough memory for this. Nothing stored is lost."
            ) from error

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:{width}}", each.get_short_help_str(110)) for each in commands]
                )


@click.group(
    cls=Shieldmart,
    commands=[command for commands in SECTIONS.values() for command in commands],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
)
@click.version_option(package_name="shieldmart")
def cli() -> None:
    """Choose thresholds for an AI guardrail, and check that they keep working.

    Start with `shieldmart import predictions`, then `shieldmart recommend`. With no data of your own yet,
    try `shieldmart run --all`.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
