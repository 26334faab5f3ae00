"""Brings a workspace's marts up to date, from any directory."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Sequence

from shieldmart.errors import ShieldmartError
from shieldmart.installation import PROJECT
from shieldmart.store.database import check_can_build
from shieldmart.store.published import are_stale
from shieldmart.store.refresh import refresh
from shieldmart.store.workspace import HOME_VARIABLE, WorkspacePaths

# These choose what dbt builds and where. One that is set was set for another project.
AMBIENT = re.compile(
    r"DBT_(ENGINE_)?(TARGET|PROFILE|STATE|DEFER\w*|FAVOR_STATE|EMPTY|SAMPLE|\w*RESOURCE_TYPES|INDIRECT_SELECTION)"
)


def is_due(workspace: WorkspacePaths) -> bool:
    """With no records/, this is a mistyped path or a copy of the marts alone, which a build would empty."""
    return workspace.records.is_dir() and are_stale(workspace)


def update_marts(workspace: WorkspacePaths, progress: Callable[[str], None]) -> None:
    """A refresh where one will do, and else a quiet build. Unit tests do not look at records."""
    try:
        if refresh(workspace):
            return
        progress("Building the marts with dbt. After this, new records take only a short refresh...")
        if dbt(workspace, "build", ["--quiet", "--exclude-resource-type", "unit_test"]):
            raise ShieldmartError(f"The build failed. `{workspace.command('build')}` shows every step.")
    except ShieldmartError as error:
        raise ShieldmartError(f"{error} The records are stored, and the marts are as they were.") from error


def dbt(workspace: WorkspacePaths, command: str, arguments: Sequence[str]) -> int:
    """dbt's exit status. It writes to the workspace and never to the project, which may be installed."""
    from shieldmart.store.settings import load_settings  # A refresh need not wait for this import.

    check_can_build(workspace)
    load_settings(workspace)
    environment = {
        "DBT_TARGET_PATH": str(workspace.build / "target"),
        "DBT_LOG_PATH": str(workspace.build / "logs"),
        **{name: value for name, value in os.environ.items() if not AMBIENT.fullmatch(name)},
        HOME_VARIABLE: str(workspace.root),
    }
    program = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='dbt')"]
    project = ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    return subprocess.call([*program, command, *project, *arguments], env=environment)
