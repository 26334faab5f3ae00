"""Brings a workspace's marts up to date, from any directory."""

import os
import re
import subprocess
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

import duckdb
from duckdb import DuckDBPyConnection

from shieldmart.errors import ShieldmartError
from shieldmart.installation import PROJECT
from shieldmart.notices import progress
from shieldmart.store.answers import record_waiting_answers
from shieldmart.store.compiled import fill_cache, open_planned
from shieldmart.store.database import check_can_build
from shieldmart.store.publish import publish
from shieldmart.store.published import are_stale
from shieldmart.store.refresh import refresh
from shieldmart.store.workspace import HOME_VARIABLE, WorkspacePaths

# Variables that choose what dbt builds, and where. If set, they were meant for another project.
AMBIENT = re.compile(
    r"DBT_(ENGINE_)?(TARGET|PROFILE|STATE|DEFER\w*|FAVOR_STATE|EMPTY|SAMPLE|\w*RESOURCE_TYPES|INDIRECT_SELECTION)"
)


def is_due(workspace: WorkspacePaths) -> bool:
    """Whether the marts need a build.

    Never without records/: that is a mistyped path or a copy of the marts alone, which a build would empty.
    """
    return workspace.records.is_dir() and are_stale(workspace)


def update_marts(workspace: WorkspacePaths) -> None:
    """Publishes every mart: by a refresh if possible, and otherwise by a quiet `dbt build`."""
    with _nothing_lost():
        if refresh_marts(workspace):
            return
        progress("Building the marts with dbt, which takes 20 seconds or more...")
        # Unit tests do not look at records.
        built = dbt(workspace, "build", ["--quiet", "--exclude-resource-type", "unit_test"], is_captured=True)
        if built.returncode:
            raise ShieldmartError(
                f"{built.stdout}The build failed. `{workspace.command('build')}` shows every step."
            )
    fill_cache(workspace)


def refresh_marts(workspace: WorkspacePaths) -> bool:
    """Refreshes and publishes the marts without dbt, and returns whether that worked.

    If it did not, a dbt build either supplies what was missing or reports what is wrong.
    """
    with open_planned(workspace) as planned, suppress(duckdb.Error):
        if planned:
            database, plan = planned
            publish(database, workspace, plan, refresh(database, workspace, plan, plan.nodes))
            return True
    return False


@contextmanager
def open_part(workspace: WorkspacePaths, marts: Collection[str]) -> Iterator[DuckDBPyConnection | None]:
    """Updates only these marts, and yields the private database. Yields None if that needs dbt."""
    with open_planned(workspace) as planned:
        current = None
        if planned:
            database, plan = planned
            with _nothing_lost(), suppress(duckdb.Error):
                refresh(database, workspace, plan, plan.leading_to(marts))
                current = database
        yield current


@contextmanager
def _nothing_lost() -> Iterator[None]:
    try:
        yield
    except ShieldmartError as error:
        raise ShieldmartError(f"{error} The records are stored, and the marts are as they were.") from error


def dbt(
    workspace: WorkspacePaths, command: str, arguments: Sequence[str], is_captured: bool = False
) -> subprocess.CompletedProcess[str]:
    """Runs a dbt command. It writes only to the workspace, since the project may be an installed package."""
    from shieldmart.store.settings import load_settings  # Slow to import, and a refresh does not need it.

    check_can_build(workspace)
    load_settings(workspace)
    record_waiting_answers(workspace)  # A build on Spark would not do this itself.
    environment = {
        "DBT_TARGET_PATH": str(workspace.build / "target"),
        "DBT_LOG_PATH": str(workspace.build / "logs"),
        **{name: value for name, value in os.environ.items() if not AMBIENT.fullmatch(name)},
        HOME_VARIABLE: str(workspace.root),
    }
    program = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='dbt')"]
    project = ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    plain = ["--no-use-colors"] if is_captured else []
    return subprocess.run(
        [*program, command, *project, *plain, *arguments],
        env=environment,
        stdout=subprocess.PIPE if is_captured else None,
        stderr=subprocess.STDOUT if is_captured else None,
        text=True,
        errors="replace",
    )
