"""Opens the published marts, and says whether they still stand for the workspace."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.store import records
from shieldmart.store.plan import Recipe
from shieldmart.store.publish import BUDGET_QUERIES, BUDGETS, INPUTS
from shieldmart.store.quoting import identifier
from shieldmart.store.workspace import Workspace


@contextmanager
def open_published(workspace: Workspace) -> Iterator[DuckDBPyConnection]:
    remedy = f"Run `{workspace.command('build')}`."
    if not workspace.marts.exists():
        raise ShieldmartError(f"There are no marts at {workspace.marts} yet. {remedy}")
    settings: dict[str, Any] = {"autoinstall_known_extensions": False}
    try:
        with duckdb.connect(workspace.marts, read_only=True, config=settings) as connection:
            yield connection
    except duckdb.Error as error:
        raise ShieldmartError(f"{workspace.marts} cannot be read. {remedy}\n{error}") from error


def apply_budgets(marts: DuckDBPyConnection, budgets: Mapping[str, float]) -> None:
    """For this connection alone, temporary tables take the place of the marts that follow the budgets."""
    queries = marts.execute(f"select name, query from {BUDGET_QUERIES} order by place").fetchall()
    if not queries:
        raise ShieldmartError(
            "Spark built these marts, so put another budget in settings.yml and build again."
        )
    changed = ", ".join(f"?::double as {identifier(name)}" for name in budgets)
    marts.execute(
        f"create temp table {BUDGETS} as select * replace ({changed}) from internal.{BUDGETS}",
        list(budgets.values()),
    )
    for name, query in queries:
        marts.execute(f"create temp table {identifier(name)} as {query}")


def staleness(marts: DuckDBPyConnection, workspace: Workspace) -> str | None:
    """Why the marts are not what a build would give now, with the remedy."""
    cause = _what_changed(marts, workspace)
    return cause and f"{cause} Run `{workspace.command('report')}`."


def are_stale(workspace: Workspace) -> bool:
    try:
        with open_published(workspace) as marts:
            return staleness(marts, workspace) is not None
    except ShieldmartError:
        return True


def _what_changed(marts: DuckDBPyConnection, workspace: Workspace) -> str | None:
    try:
        ((code, settings, built),) = marts.execute(
            f"select code, settings, folder_keys from {INPUTS}"
        ).fetchall()
    except duckdb.CatalogException:
        return "The marts were built by an earlier Shieldmart."
    stored = [manifest.folder_key for manifest in records.manifests(workspace)]
    recipe = Recipe.of(workspace)
    if set(built) - set(stored):
        return "The marts hold records that are no longer in the workspace."
    if sorted(stored) != sorted(built):
        return "There are records newer than the marts."
    if settings != recipe.settings:
        return "The settings have changed since the marts were built."
    if code != recipe.code:
        return "The models have changed since the marts were built."
    return None
