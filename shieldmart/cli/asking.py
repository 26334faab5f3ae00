"""The flags of every command that asks a judge, and how they become its argument `asking`."""

import json
import os
from collections.abc import Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from shieldmart.api.values import Name, Number
from shieldmart.cli import options
from shieldmart.cli.importing import Command

SPEC = "jev[:MODEL], chat:MODEL, yesno:MODEL or MODULE:FACTORY"
dry_run = click.option(
    "--dry-run", is_flag=True, help="Show the number of requests and the first one, and send nothing."
)


def asking_flags(function: Command) -> Command:
    """Adds the flags for asking a judge. Put it above the decorator for `--out`, or for an import's flags."""

    @click.option(
        "--base-url",
        metavar="URL",
        type=Name(),
        help="The judge's server, such as http://127.0.0.1:8000/v1.  [default: the provider's]",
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
    @click.option(
        "--max-rpm", type=Number(0.01), help="The most requests to send in a minute. [default: no limit]"
    )
    @click.option(
        "--max-tokens",
        type=click.IntRange(1),
        help="The most tokens in a chat model's reply. [default: the server's limit]",
    )
    @click.option(
        "--prompt", type=options.FILE, help="A file that replaces the prompt of a chat or yesno judge."
    )
    @click.option(
        "--option",
        metavar="KEY=VALUE",
        type=Name(),
        multiple=True,
        help="Set a field of each request, such as seed=1. The value null removes it. Repeatable.",
    )
    @options.concurrency
    @wraps(function)
    def command(**flags: Any) -> None:
        from shieldmart.judges.asking import Asking
        from shieldmart.judges.pacer import Pacer

        _check_key_variable(flags["key_variable"], flags["base_url"])
        names = ("base_url", "key_variable", "timeout_s", "max_tokens", "concurrency")
        asking = Asking(
            flags["workspace"],
            options=_request_fields(flags.pop("option")),
            prompt=_prompt(flags.pop("prompt"), has_one_question=bool(flags.get("question"))),
            pacer=Pacer(flags.pop("max_rpm")),
            **{name: flags.pop(name) for name in names},
        )
        function(asking=asking, **flags)

    return command


def _request_fields(given: Sequence[str]) -> dict[str, Any]:
    fields = {}
    for key, equals, value in (each.partition("=") for each in given):
        if not (key and equals) or key in fields:
            raise click.UsageError("--option takes KEY=VALUE, once for each key.")
        if key in ("model", "messages", "state", "questions"):
            raise click.UsageError(f"--option cannot set {key}. --judge and --prompt do that.")
        if key == "stream":
            raise click.UsageError("--option cannot set stream, since each reply is read whole.")
        try:
            fields[key] = json.loads(value, parse_constant=str)
        except ValueError:
            if value in ("True", "False", "None") or value.startswith(("{", "[")):
                raise click.UsageError(
                    f"The value of --option {key} is not valid JSON. Use double quotes, and true, false or "
                    "null."
                ) from None
            fields[key] = value
    return fields


def _prompt(file: Path | None, has_one_question: bool) -> str | None:
    from shieldmart.importers.texts import read_text

    prompt = read_text(file).strip() if file else None
    if prompt is not None and not (prompt and (has_one_question or "{question}" in prompt)):
        raise click.UsageError(f"{file} must have {{question}}, where the judge is told what to look for.")
    return prompt


def _check_key_variable(name: str | None, base_url: str | None) -> None:
    if name and not base_url:
        raise click.UsageError("--api-key-env names the key for a --base-url. Give that too.")
    if name and not os.environ.get(name, "").strip():
        # The name is not quoted, since it may be the key itself, given by mistake.
        raise click.UsageError("--api-key-env takes the name of an environment variable that is set.")
