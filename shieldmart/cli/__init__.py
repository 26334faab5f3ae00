"""The command line. Each command imports what it needs when it runs, so that --help answers at once."""

import io
import sys
from typing import Any

import click

from shieldmart.cli import imports, judging, labels, marts, run, studies
from shieldmart.cli.options import Group
from shieldmart.errors import ShieldmartError


class Shieldmart(Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when a reader such as `head` has had enough.
        except (ShieldmartError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException(
                "There is not enough memory for this. Nothing stored is lost."
            ) from error


@click.group(
    cls=Shieldmart,
    commands=[
        run.run,
        imports.import_group,
        imports.retire,
        marts.build,
        marts.report,
        marts.recommend,
        marts.query,
        marts.check,
        marts.serve,
        labels.sample,
        labels.label,
        judging.judge,
        judging.autolabel,
        judging.gate,
        studies.baseline,
        studies.train,
        studies.score_policy,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 110},
)
@click.version_option(package_name="shieldmart")
def cli() -> None:
    """What a probabilistic guardrail buys and costs, from records, in SQL.

    Start with `shieldmart run --all`, or bring your own data with `shieldmart import`.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
