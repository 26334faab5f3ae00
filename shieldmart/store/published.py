"""Opens the published marts, and says whether they are up to date with the workspace."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import duckdb
from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.store import engine, records
from shieldmart.store.answers import has_waiting_answers
from shieldmart.store.plan import code_fingerprint
from shieldmart.store.publish import INPUTS, RERUNS
from shieldmart.store.quoting import identifier, literal
from shieldmart.store.sources import CACHE_FOOTERS
from shieldmart.store.workspace import WorkspacePaths

FLAG = re.compile(r"null /\* flag: (\w+) \*/")  # as the macro `flag` writes it
Flags = Mapping[str, float | str | Sequence[str] | None]


@contextmanager
def open_published(workspace: WorkspacePaths) -> Iterator[DuckDBPyConnection]:
    remedy = f"Run `{workspace.command('build')}`."
    if not (workspace.marts.exists() or workspace.records.is_dir()):
        raise ShieldmartError(
            f"{workspace.root} has no records or marts. Check the path, or start with `shieldmart import`."
        )
    if not workspace.marts.exists():
        raise ShieldmartError(f"There are no marts at {workspace.marts} yet. {remedy}")
    try:
        with engine.connect() as connection:
            connection.execute(CACHE_FOOTERS)
            # Connecting by path would reuse an instance that this process has open, which may show old marts.
            yield connection.execute(f"attach {literal(workspace.marts)} as metrics (read_only); use metrics")
    except duckdb.Error as error:
        if re.search("file handle conflict|Could not set lock", str(error)):
            remedy = "Close the connection that has it open for writing, or open that one read-only."
        raise ShieldmartError(f"{workspace.marts} cannot be read. {remedy}\n{error}") from error


def rerun(marts: DuckDBPyConnection, followed: str, flags: Flags) -> None:
    """Runs the models that depend on this group of flags again, with the values that were given.

    The results are temporary tables, which hide the published ones for this connection only.
    """
    given = {name: value for name, value in flags.items() if value is not None}
    if not given:
        return
    queries = marts.execute(
        f"select name, query from {RERUNS} where follows = ? order by place", [followed]
    ).fetchall()
    if not queries:
        raise ShieldmartError(
            f"Spark built these marts, so put {' and '.join(given)} in settings.yml and build again."
        )
    for name, value in given.items():
        marts.execute(f"set variable {identifier(name)} = ?", [value])
    marts.execute("set search_path = 'main,internal'")
    for name, query in queries:
        flagged = FLAG.sub(lambda mark: f"getvariable('{mark[1]}')" if mark[1] in given else "null", query)
        marts.execute(f"create or replace temp table {identifier(name)} as {flagged}")


def staleness(marts: DuckDBPyConnection, workspace: WorkspacePaths) -> str | None:
    """Says why the marts are out of date and what to run, or returns None if they are current."""
    cause = _what_changed(marts, workspace)
    return cause and f"{cause} Run `{workspace.command('report')}`."


def are_stale(workspace: WorkspacePaths) -> bool:
    try:
        with open_published(workspace) as marts:
            return staleness(marts, workspace) is not None
    except ShieldmartError:
        return True


def _what_changed(marts: DuckDBPyConnection, workspace: WorkspacePaths) -> str | None:
    try:
        ((code, settings, root, built),) = marts.execute(
            f"select code, settings, workspace, folder_keys from {INPUTS}"
        ).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        return "The marts were built by an earlier Shieldmart."
    stored = [records.manifest_of(folder).folder_key for folder in workspace.record_folders()]
    if set(built) - set(stored):
        return "The marts hold records that are no longer in the workspace."
    if sorted(stored) != sorted(built) or has_waiting_answers(workspace):
        return "There are records newer than the marts."
    if root != str(workspace.root):  # The views read records/ by its absolute path.
        return "The workspace has moved since the marts were built."
    if settings != workspace.settings_text():
        return "The settings have changed since the marts were built."
    if code != code_fingerprint():
        return "The models have changed since the marts were built."
    return None
