"""Copies the marts to a new file, which then takes the place of metrics.duckdb."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from duckdb import DuckDBPyConnection

from shieldmart.store.engine import write_ahead_log
from shieldmart.store.plan import Node, Plan
from shieldmart.store.quoting import identifier, literal
from shieldmart.store.record_format import SCHEMA, tables
from shieldmart.store.sources import opened_files, select_source
from shieldmart.store.workspace import WorkspacePaths

INPUTS = "internal.inputs"
RERUNS = "internal.reruns"
Files = dict[str, list[Path]]  # the record files, by table


def publish(
    database: DuckDBPyConnection,
    workspace: WorkspacePaths,
    plan: Plan,
    settings: str,
    exported: Mapping[str, str] | None = None,
) -> None:
    """Publishes the marts. Readers keep the file that they have open, and new ones get the new file.

    If another engine built the marts, `exported` has a relation for each, and for the records' manifest.
    """
    exported = exported or {}
    staged = workspace.build / "next.duckdb"
    staged.unlink(missing_ok=True)
    write_ahead_log(staged).unlink(missing_ok=True)
    # BI drivers on DuckDB 1.x cannot read a newer storage format.
    database.execute(f"attach {literal(staged)} as staged (storage_version 'v1.0.0')")
    files = opened_files(database)
    statements = [
        "begin",
        "create schema staged.internal",
        *(
            sql
            for node in _needed(plan)
            for sql in _copy(node, exported.get(node.name, node.relation), plan, files)
        ),
        *listing_reruns(plan, f"staged.{RERUNS}"),
        *_stamp(plan, settings, workspace, exported.get("manifest", f"{SCHEMA}.manifest")),
        "commit",
        "checkpoint staged",
        "detach staged",
    ]
    database.execute(";\n".join(statements))
    # A read-write client that died leaves a log, which DuckDB would replay onto the new file.
    write_ahead_log(workspace.marts).unlink(missing_ok=True)
    staged.replace(workspace.marts)


def _needed(plan: Plan) -> list[Node]:
    """Returns the marts, and the nodes that are read by what runs later: the views and the reruns."""
    needed = {node.id for node in plan.nodes if node.is_published}
    follows = {node.id: node.follows for node in plan.nodes}
    for node in reversed(plan.nodes):
        if node.follows:
            needed.update(parent for parent in node.parents if follows.get(parent) != node.follows)
        elif node.id in needed and node.kind == "view":
            needed.update(node.parents)
    return [node for node in plan.nodes if node.id in needed and node.kind != "source"]


def _name(node: Node) -> str:
    return identifier(node.name) if node.is_published else f"internal.{identifier(node.name)}"


def _copy(node: Node, relation: str, plan: Plan, files: Files) -> Iterator[str]:
    name = f"staged.{_name(node)}"
    if node.kind == "view":
        yield f"create view {name} as {_standalone(node, plan, files)}\n"
        yield f"comment on view {name} is {literal(node.description)}"
    else:
        # A kept table's rows are in the order in which they happened to be computed.
        order = " order by columns(* exclude (series_key))" if node.kept and node.is_published else ""
        yield f"create table {name} as from {relation}{order}"
        yield f"comment on table {name} is {literal(node.description)}"
    for column, description in node.columns.items():
        yield f"comment on column {name}.{identifier(column)} is {literal(description)}"


def _standalone(node: Node, plan: Plan, files: Files) -> str:
    """Rewrites a node's SQL to read published tables and record files, and not the private database."""
    sql = node.sql
    for parent in (other for other in plan.nodes if other.id in node.parents):
        if parent.kind == "source":
            relation = f"({select_source(tables()[parent.name], files.get(parent.name, []))})"
        elif node.follows:
            relation = identifier(parent.name)  # Unqualified, so a temporary table of this name wins.
        else:
            relation = _name(parent)
        sql = sql.replace(parent.relation, relation)
    return sql


def listing_reruns(plan: Plan, table: str) -> Iterator[str]:
    """Yields SQL that lists, in order, the models that a command can run again with its own flags."""
    yield f"create table {table} (place int, follows text, name text, query text)"
    yield f"comment on table {table} is 'What a command runs again with its flags.'"
    for place, node in enumerate(node for node in plan.nodes if node.follows):
        texts = map(literal, (node.follows, node.name, _standalone(node, plan, {})))
        yield f"insert into {table} values ({place}, {', '.join(texts)})"


def _stamp(plan: Plan, settings: str, workspace: WorkspacePaths, manifest: str) -> Iterator[str]:
    yield f"""
        create table staged.{INPUTS} as
        select {literal(plan.code)} as code, {literal(settings)} as settings,
            {literal(workspace.root)} as workspace, coalesce(list(folder_key), []) as folder_keys
        from {manifest}
    """
    yield f"comment on table staged.{INPUTS} is 'What these marts were built from. For Shieldmart alone.'"
