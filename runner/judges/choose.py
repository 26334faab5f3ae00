"""Turns `--jev` and `--judge` into a judge, before any episode starts."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

import click

from runner.judges import Judge
from runner.judges.custom import CustomJudge
from runner.judges.mock import MockJudge
from runner.sim.rules import Rule
from shieldmart.errors import ShieldmartError
from shieldmart.store.workspace import Workspace


def choose_judge(
    workspace: Workspace, rules: Sequence[Rule], jev: str, model: str, factory: str | None
) -> AbstractContextManager[Judge]:
    if factory:
        return nullcontext(CustomJudge(factory))
    key = os.environ.get("TYPESAFE_API_KEY", "").strip()
    if jev == "mock" or (jev == "auto" and not key):
        if unreadable := [rule.text for rule in rules if not rule.checker]:
            raise click.UsageError(
                f"The simulated judge cannot read English, and {unreadable[0]!r} has no checker. "
                "Leave that rule out, or use --jev live or --judge."
            )
        return nullcontext(MockJudge())

    from runner.judges.jev import jev_judge

    if jev == "cache":
        return jev_judge(workspace, model, key="")
    if not key:
        raise ShieldmartError("--jev live needs TYPESAFE_API_KEY. Set it, or use --jev mock or --jev cache.")
    click.echo(f"This run is billed: it asks {model} for every answer that is not cached.", err=True)
    return jev_judge(workspace, model, key)
