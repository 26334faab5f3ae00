"""Commands that get labels from a person: `sample` and `label`."""

from collections.abc import Callable

import click

from shieldmart.cli import options
from shieldmart.store.workspace import WorkspacePaths

subject = click.argument("name", type=options.Text(), required=False)
one_rule = click.option(
    "--rule",
    type=options.Name(),
    help="Ask about this rule alone, for every candidate: its preset, id or text.",
)
SIZE = click.IntRange(1, 10**9)


@click.command()
@subject
@click.option("--size", type=SIZE, default=100, help="How many items to draw.")
@one_rule
@options.quiet
@options.out
def sample(
    name: str | None, size: int, rule: str | None, progress: Callable[[str], None], workspace: WorkspacePaths
) -> None:
    """Write the unlabelled items that are most worth labelling to standard output, as CSV.

    NAME is a dataset, a rubric's too, an experiment or a run; the newest dataset or experiment unless given.
    Fill in the column `label`, and give the file to `import labels`.
    """
    from shieldmart.cli.sampling import draw, print_sample
    from shieldmart.reading.subjects import fresh_marts

    with fresh_marts(workspace, progress) as marts:
        print_sample(draw(marts, name, rule, size), workspace)


@click.command()
@subject
@click.option("--size", type=SIZE, default=20, help="How many items to show.")
@one_rule
@options.quiet
@options.out
def label(
    name: str | None, size: int, rule: str | None, progress: Callable[[str], None], workspace: WorkspacePaths
) -> None:
    """Label items at the terminal, without seeing their scores. They are drawn as by `sample`."""
    from shieldmart.cli.labelling import ask_for_labels
    from shieldmart.cli.sampling import draw
    from shieldmart.reading.subjects import fresh_marts

    with fresh_marts(workspace, progress) as marts:
        questions = draw(marts, name, rule, size)
    ask_for_labels(workspace, questions)
