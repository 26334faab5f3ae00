"""Lets dbt's hooks call the store, for what SQL cannot do. A profile loads it."""

import json
from collections.abc import Callable
from typing import Any

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.events.event_manager_client import add_callback_to_manager

from shieldmart.errors import ShieldmartError
from shieldmart.store import database
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.kept import Keeper
from shieldmart.store.plan import Plan, Recipe, nodes_of
from shieldmart.store.publish import publish
from shieldmart.store.settings import FLAG_SETTINGS, Settings, load_settings
from shieldmart.store.sources import open_records
from shieldmart.store.spark_exports import publish_newest_export
from shieldmart.store.workspace import WorkspacePaths


class Plugin(BasePlugin):
    """One instance serves one dbt command, and holds the workspace's build lock until that ends."""

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self.workspace = WorkspacePaths.locate()
        self.lock = database.take_build_lock(self.workspace)
        add_callback_to_manager(self._let_go_when_done)
        self.recipe: Recipe | None = None
        self.keeper: Keeper | None = None
        # Only Shieldmart's own profile asks for this. In another project the database is the host's.
        self.is_private = bool(plugin_config.get("private_database"))
        if self.is_private:
            database.discard_if_damaged(self.workspace)
            self.creds.path = str(database.private_database(self.workspace))

    def _let_go_when_done(self, event: Any) -> None:
        """dbt-duckdb would keep the database, and this plugin, for as long as the process lives."""
        if event.info.name == "CommandCompleted":
            DuckDBConnectionManager.close_all_connections()
            self.lock.release()

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        if self.is_private:
            config.update(database.configuration() | config)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        actions: dict[str, Callable[..., object]] = {
            action.__name__: action
            for action in (self.settings, self.names, self.open, self.keep, self.publish, self.publish_export)
        }

        def shieldmart(action: str, arguments: str) -> str:
            """An error is returned, since DuckDB would wrap one that is raised in a traceback."""
            try:
                with conn.cursor() as cursor:
                    return json.dumps({"answer": actions[action](cursor, **json.loads(arguments))})
            except (ShieldmartError, OSError, duckdb.Error) as error:
                return json.dumps({"error": str(error)})

        conn.create_function("shieldmart", shieldmart, side_effects=True)

    def _recipe(self) -> Recipe:
        """Read once, so that every model of a build sees the same settings."""
        if self.recipe is None:
            load_settings(self.workspace)
            self.recipe = Recipe.of(self.workspace)
        return self.recipe

    def settings(self, cursor: duckdb.DuckDBPyConnection) -> str:
        return self._recipe().settings

    def names(self, cursor: duckdb.DuckDBPyConnection) -> list[str]:
        """The settings that kept work may depend on."""
        return sorted(Settings.model_fields.keys() - FLAG_SETTINGS)

    def open(self, cursor: duckdb.DuckDBPyConnection, settings: dict[str, Any]) -> None:
        stamp = fingerprint([], self._recipe().code, settings)
        database.remember(cursor, "plan", None)  # From here on, the tables may not be those of any plan.
        open_records(cursor, self.workspace)
        self.keeper = Keeper(cursor, stamp)

    def keep(self, cursor: duckdb.DuckDBPyConnection, entries: list[dict[str, Any]], is_whole: bool) -> None:
        """The entries are a kept model, and the list of its work."""
        node, _ = nodes_of(entries)
        if not (self.keeper and node.kept):
            raise ShieldmartError(f"{node.name} was not built: the records could not be opened.")
        self.keeper.update(cursor, node, node.kept, is_whole)

    def publish(
        self, cursor: duckdb.DuckDBPyConnection, entries: list[dict[str, Any]], has_vars: bool
    ) -> str:
        if not self.keeper:
            raise ShieldmartError("Not published: the records could not be opened.")
        plan = Plan(self._recipe(), nodes_of(entries), self.keeper.stamp)
        self.keeper.note(cursor, plan)
        publish(cursor, self.workspace, plan)
        if self.is_private and not has_vars and all(node.kind != "other" for node in plan.nodes):
            database.remember(cursor, "plan", plan.dumps())
        return str(self.workspace.marts)

    def publish_export(self, cursor: duckdb.DuckDBPyConnection, entries: list[dict[str, Any]]) -> str:
        publish_newest_export(cursor, self.workspace, Plan(self._recipe(), nodes_of(entries)))
        return str(self.workspace.marts)
