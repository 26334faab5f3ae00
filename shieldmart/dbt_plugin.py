"""Lets dbt's hooks call the store, for what SQL cannot do. A profile loads it."""

import json
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.events.event_manager_client import add_callback_to_manager

from shieldmart.errors import ShieldmartError
from shieldmart.store import database
from shieldmart.store.compiled import remember_plan
from shieldmart.store.kept import Keeper
from shieldmart.store.plan import Plan, code_fingerprint, nodes_of
from shieldmart.store.publish import publish
from shieldmart.store.settings import load_settings
from shieldmart.store.sources import open_records, open_settings
from shieldmart.store.spark_exports import publish_newest_export
from shieldmart.store.workspace import WorkspacePaths


class Plugin(BasePlugin):
    """One instance serves one dbt command, and holds the workspace's build lock until that ends."""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self.workspace = WorkspacePaths.locate()
        # dbt may load its plugin more than once, so the whole process shares one lock.
        self.lock = database.take_build_lock(
            self.workspace, partial(print, file=sys.stderr), is_of_process=True
        )
        add_callback_to_manager(self._let_go_when_done)
        self.code, self.settings = code_fingerprint(), ""
        self.keeper: Keeper | None = None
        # Only Shieldmart's own profile asks for this. In another project the database is the host's.
        self.is_private = bool(plugin_config.get("private_database"))
        if self.is_private:
            database.discard_if_damaged(self.workspace)
            self.creds.path = str(database.private_database(self.workspace))

    def _let_go_when_done(self, event: Any) -> None:
        """Releases the database and the lock, which dbt-duckdb would hold for the life of the process."""
        if event.info.name == "CommandCompleted":
            DuckDBConnectionManager.close_all_connections()
            self.lock.release()

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        if self.is_private:
            config.update(database.configuration() | config)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        actions: dict[str, Callable[..., object]] = {
            action.__name__: action for action in (self.open, self.keep, self.publish, self.publish_export)
        }

        def shieldmart(action: str, arguments: str) -> str:
            """Runs an action. An error is returned as JSON, since DuckDB would add a traceback to it."""
            try:
                with conn.cursor() as cursor:
                    return json.dumps({"answer": actions[action](cursor, **json.loads(arguments))})
            except (ShieldmartError, OSError, duckdb.Error) as error:
                return json.dumps({"error": str(error)})

        conn.create_function("shieldmart", shieldmart, side_effects=True)

    def open(self, cursor: duckdb.DuckDBPyConnection) -> None:
        database.remember(cursor, "plan", None)  # From here on, the tables may not be those of any plan.
        self.settings = open_settings(cursor, self.workspace)
        open_records(cursor, self.workspace)
        self.keeper = Keeper(cursor, self.code)

    def keep(self, cursor: duckdb.DuckDBPyConnection, entries: list[dict[str, Any]], is_whole: bool) -> None:
        """Updates a kept model. `entries` has the model, and then the model that lists its work."""
        node, _ = nodes_of(entries)
        if not (self.keeper and node.kept):
            raise ShieldmartError(f"{node.name} was not built: the records could not be opened.")
        self.keeper.update(cursor, node, node.kept, is_whole)

    def publish(
        self, cursor: duckdb.DuckDBPyConnection, entries: list[dict[str, Any]], has_vars: bool
    ) -> str:
        if not self.keeper:
            raise ShieldmartError("Not published: the records could not be opened.")
        plan = Plan(self.code, nodes_of(entries))
        self.keeper.note(cursor, plan.nodes)
        publish(cursor, self.workspace, plan, self.settings)
        if self.is_private and not has_vars and all(node.kind != "other" for node in plan.nodes):
            remember_plan(cursor, plan, stale="[]")
        return str(self.workspace.marts)

    def publish_export(self, cursor: duckdb.DuckDBPyConnection, entries: list[dict[str, Any]]) -> str:
        load_settings(self.workspace)
        publish_newest_export(cursor, self.workspace, Plan(self.code, nodes_of(entries)))
        return str(self.workspace.marts)
