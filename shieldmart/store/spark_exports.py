"""Publishes the marts that Spark has exported as Parquet."""

import glob
from dataclasses import replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.store.plan import Plan
from shieldmart.store.publish import publish
from shieldmart.store.quoting import literal
from shieldmart.store.workspace import WorkspacePaths


def whole_exports(workspace: WorkspacePaths) -> list[Path]:
    """Returns the complete exports, oldest first. Spark writes the manifest last, so it marks them."""
    return sorted(mark.parents[1] for mark in workspace.build.glob("spark_marts/*/manifest/_SUCCESS"))


def publish_newest_export(database: DuckDBPyConnection, workspace: WorkspacePaths, plan: Plan) -> None:
    if not (exports := whole_exports(workspace)):
        raise ShieldmartError("Spark has exported no marts. Run `dbt build --target spark` first.")

    def exported(name: str) -> str:
        files = f"{glob.escape(str(exports[-1] / name))}/*.parquet"
        return f"(from read_parquet({literal(files)}, hive_partitioning = false) order by all)"

    ((settings,),) = database.execute(f"select text from {exported('settings')}").fetchall()
    # The views, and the tables that a command runs again, would need SQL that was compiled for DuckDB.
    tables = [replace(node, follows=None) for node in plan.nodes if node.is_published and node.kind != "view"]
    # The exceptions are the rules of `check` and `status`, which `load_spark_marts` has compiled for DuckDB.
    reruns = [node for node in plan.nodes if node.follows and node.kind == "view" and node.sql]
    relations = {name: exported(name) for name in ("manifest", *(node.name for node in tables))}
    publish(database, workspace, Plan(plan.code, [*tables, *reruns]), settings, relations)
