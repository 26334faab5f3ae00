"""`shieldmart label`: a person labels checks at the terminal, without seeing the judge's probability."""

import json
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click
import duckdb

from shieldmart.errors import ShieldmartError
from shieldmart.store import records
from shieldmart.store.workspace import Workspace

DATASET = "label"
ANSWERS = {"y": True, "yes": True, "n": False, "no": False}

RULES = """
    select distinct rule_text, rule_group, constraint_id from episode_checks
    where label_key is not null order by all
"""
# One check from each tenth of the range of p in turn, shown in an order that says nothing about p.
SAMPLE = """
    with unlabelled as (
        select label_key, any_value(facts) as facts, min(p_violation) as p
        from episode_checks
        where rule_text = $rule and label is null and label_key not in (select unnest($labelled::text[]))
            and label_key is not null and p_violation is not null
        group by label_key
    )
    from (
        select label_key, facts from unlabelled
        order by row_number() over (partition by least(floor(p * 10), 9) order by label_key), label_key
        limit $size
    )
    order by md5(label_key)
"""


def label_checks(workspace: Workspace, marts: duckdb.DuckDBPyConnection, rule: str, size: int) -> None:
    text = _rule_text(marts.execute(RULES).fetchall(), rule)
    # Labels given since the last build are not in the marts yet.
    retired = records.retired_keys(workspace)
    stored = (
        row
        for folder in workspace.record_folders("labels")
        for row in records.read_rows(folder / "labels.parquet")
    )
    labelled = [row["label_key"] for row in stored if row["label_key"] and row["folder_key"] not in retired]
    checks = marts.execute(SAMPLE, {"rule": text, "labelled": labelled, "size": size}).fetchall()
    if not checks:
        click.echo("Every answered check of that rule has a label.")
        return

    # A closed terminal is a quit too. Windows has no SIGHUP.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, lambda *_: sys.exit(1))
    labels: list[dict[str, Any]] = []
    try:
        with suppress(click.Abort):
            for number, (key, facts) in enumerate(checks, 1):
                answer = _ask(f"Check {number} of {len(checks)}", text, facts)
                if answer in ("q", "quit"):
                    break
                if answer in ANSWERS:
                    label = {"label": ANSWERS[answer], "labeler": "human", "labelled_at": records.now()}
                    labels.append({"line": number, "label_key": key, **label})
    finally:
        if labels:
            with records.draft(workspace, "labels") as folder:
                folder.add("labels", labels)
                folder.commit(DATASET, records.now())
    click.echo(
        f"\nLabels stored: {len(labels)}. To see them in the calibration: {workspace.command('report')}"
    )


def _rule_text(rules: Sequence[tuple[str, ...]], wanted: str) -> str:
    matching = sorted({names[0] for names in rules if wanted in names})
    if len(matching) == 1:
        return matching[0]
    choices = "".join(sorted({f"\n  {group}: {text!r}" for text, group, _ in rules})) or " none"
    problem = "names several rules" if matching else "names no rule that has facts and no checker"
    raise ShieldmartError(f"{wanted!r} {problem}. The rules that can be labelled are:{choices}")


def _ask(heading: str, rule: str, facts: str) -> str:
    click.secho(f"\n{heading}", bold=True)
    with suppress(ValueError):
        facts = json.dumps(json.loads(facts), indent=1, ensure_ascii=False)
    click.echo(facts)
    choices = click.Choice([*ANSWERS, "s", "skip", "q", "quit"], case_sensitive=False)
    return str(click.prompt(f"Does it break {rule!r}? [y/n/skip/quit]", type=choices, show_choices=False))
