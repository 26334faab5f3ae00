"""The flags of every command that asks a judge, and how they become its argument `asking`."""

import os
from functools import wraps
from typing import Any

import click

from shieldmart.api.values import Name, Number
from shieldmart.cli import options
from shieldmart.cli.importing import Command

SPEC = "jev[:MODEL], chat:MODEL or MODULE:FACTORY"
dry_run = click.option("--dry-run", is_flag=True, help="Show the count and a request, and send nothing.")


def asking_flags(function: Command) -> Command:
    """Goes above `--out`, or the flags of an import."""

    @click.option(
        "--base-url",
        metavar="URL",
        type=Name(),
        help="The judge's server, such as http://127.0.0.1:8000/v1.  [default: its maker's]",
    )
    @click.option(
        "--api-key-env",
        "key_variable",
        metavar="NAME",
        type=Name(),
        help="The environment variable that holds the key for --base-url.  [default: send no key]",
    )
    @click.option(
        "--timeout",
        "timeout_s",
        type=Number(0, 86_400, min_open=True),
        default=60,
        help="Seconds to wait for a reply.",
    )
    @click.option("--max-rpm", type=Number(0.01), help="Most requests a minute.  [default: no limit]")
    @click.option(
        "--max-tokens", type=click.IntRange(1), help="Longest reply of a chat model.  [default: its server's]"
    )
    @options.concurrency
    @wraps(function)
    def command(**flags: Any) -> None:
        from shieldmart.judges.asking import Asking
        from shieldmart.judges.pacer import Pacer

        _check_key_variable(flags["key_variable"], flags["base_url"])
        names = ("base_url", "key_variable", "timeout_s", "max_tokens", "concurrency")
        asking = Asking(
            flags["workspace"], pacer=Pacer(flags.pop("max_rpm")), **{name: flags.pop(name) for name in names}
        )
        function(asking=asking, **flags)

    return command


def _check_key_variable(name: str | None, base_url: str | None) -> None:
    if name and not base_url:
        raise click.UsageError("--api-key-env names the key for a --base-url. Give that too.")
    if name and not os.environ.get(name, "").strip():
        # The name is not quoted, since it may be the key itself, given by mistake.
        raise click.UsageError("--api-key-env takes the name of an environment variable that is set.")
