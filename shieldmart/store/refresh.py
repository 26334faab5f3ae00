"""Runs again the statements that dbt compiled, where only the records have changed since."""

from collections.abc import Sequence

import duckdb
from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.store.database import configuration, private_database, recall, remember, take_build_lock
from shieldmart.store.kept import Keeper
from shieldmart.store.plan import Node, Plan, Recipe
from shieldmart.store.publish import publish
from shieldmart.store.sources import open_records
from shieldmart.store.workspace import WorkspacePaths


def refresh(workspace: WorkspacePaths) -> bool:
    """Whether the marts were published. If not, they are as they were, and it takes dbt."""
    if not private_database(workspace).exists():
        return False
    lock = take_build_lock(workspace)
    try:
        with duckdb.connect(private_database(workspace), config=configuration()) as database:
            plan = Plan.loads(recall(database, "plan"), Recipe.of(workspace))
            if plan is None:
                return False
            # No transaction holds the tables together: inside one, DuckDB plans without knowing their
            # sizes, and can run out of memory. So after a refresh that was cut short, every model runs.
            if can_skip := recall(database, "refresh") != "begun":
                remember(database, "refresh", "begun")
            keeper = Keeper(database, plan.stamp)
            _run(database, plan.nodes, keeper, open_records(database, workspace), can_skip)
            keeper.note(database, plan)
            remember(database, "refresh", "done")
            publish(database, workspace, plan)
            return True
    except duckdb.Error:
        return False  # dbt may have what was lacking, such as an attached database. If not, it says why.
    finally:
        lock.release()


def _run(
    database: DuckDBPyConnection,
    nodes: Sequence[Node],
    keeper: Keeper,
    changed_records: set[str],
    can_skip: bool,
) -> None:
    """Skips a node whose parents are all as they were. One with no known parent may read anything."""
    unchanged: set[str] = set()
    for node in nodes:
        if node.kind == "records":
            is_unchanged = node.name not in changed_records
        elif node.kind == "seed" or (node.parents and unchanged.issuperset(node.parents)):
            is_unchanged = True
        else:
            is_unchanged = _run_node(database, node, keeper)
        if is_unchanged and can_skip:
            unchanged.add(node.id)


def _run_node(database: DuckDBPyConnection, node: Node, keeper: Keeper) -> bool:
    """Whether it came out as it was. Every import changes int_folders, but few of the tables that read it."""
    if node.kind == "test" and database.execute(node.sql).fetchall() != [(False,)]:
        raise ShieldmartError(f"The data test {node.name} failed.")
    if node.kept:
        return not keeper.update(database, node, node.kept)
    if node.kind != "table":
        return False
    digest = f"select count(*), sum(hash(hash(*columns(*)))) from {node.relation}"
    before = database.execute(digest).fetchall()
    database.execute(f"create or replace table {node.relation} as (\n{node.sql}\n)")
    return database.execute(digest).fetchall() == before
