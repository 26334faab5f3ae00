"""Runs the statements that dbt compiled, where their inputs have changed since they last ran."""

import json
import re
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.notices import Ticker
from shieldmart.store.database import recall, remember
from shieldmart.store.kept import Keeper
from shieldmart.store.plan import Node, Plan
from shieldmart.store.sources import open_records, open_settings
from shieldmart.store.workspace import WorkspacePaths

READS_THE_CLOCK = re.compile(r"\b(current_date|current_timestamp|now\(|today\()")


def refresh(
    database: DuckDBPyConnection, workspace: WorkspacePaths, plan: Plan, wanted: Sequence[Node]
) -> str:
    """Brings the wanted nodes up to date, and returns the text of the settings that were used.

    Any other node whose inputs have changed is noted as stale, and runs when it is next wanted.
    """
    earlier_settings = recall(database, "settings")
    # No transaction holds the tables together: inside one, DuckDB plans without knowing their sizes, and
    # can run out of memory. So after a refresh that was cut short, there is no note, and every node is stale.
    note = recall(database, "stale")
    stale = set(json.loads(note)) if note else {node.id for node in plan.nodes}
    remember(database, "stale", None)
    settings = open_settings(database, workspace)
    changed = open_records(database, workspace)
    if settings != earlier_settings:
        changed.add("settings")
    stale.update(node.id for node in plan.nodes if node.kind == "source" and node.name in changed)
    stale.update(
        plan.with_unseen_inputs(), (node.id for node in plan.nodes if READS_THE_CLOCK.search(node.sql))
    )

    keeper = Keeper(database, plan.code)
    stale = _run(database, plan, {node.id for node in wanted}, stale, keeper)
    keeper.note(database, wanted)
    remember(database, "stale", json.dumps(sorted(stale)))
    return settings


def _run(
    database: DuckDBPyConnection, plan: Plan, wanted: set[str], stale: set[str], keeper: Keeper
) -> set[str]:
    """Returns the nodes that are still stale."""
    ticker = Ticker()
    changed: set[str] = set()
    left: set[str] = set()
    for place, node in enumerate(plan.nodes):
        if node.id not in stale and changed.isdisjoint(node.parents):
            continue
        if node.kind in ("source", "seed", "view"):
            changed.add(node.id)
        elif node.id not in wanted:
            left.add(node.id)
        else:
            ticker.show(f"Computing the marts [{place}/{len(plan.nodes)}] {node.name}")
            if _run_node(database, node, keeper):
                changed.add(node.id)
    return left


def _run_node(database: DuckDBPyConnection, node: Node, keeper: Keeper) -> bool:
    """Runs a node, and returns whether its rows changed.

    That saves work downstream: every import changes int_folders, but few of the tables that read it.
    """
    if node.kind == "test":
        if database.execute(node.sql).fetchall() != [(False,)]:
            raise ShieldmartError(f"The data test {node.name} failed.")
        return False
    if node.kept:
        return keeper.update(database, node, node.kept)
    digest = f"select count(*), sum(hash(hash(*columns(*)))) from {node.relation}"
    before = database.execute(digest).fetchall()
    database.execute(f"create or replace table {node.relation} as (\n{node.sql}\n)")
    return database.execute(digest).fetchall() != before
