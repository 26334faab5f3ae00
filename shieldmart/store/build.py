"""Runs dbt on a workspace from any directory."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence

from shieldmart import PROJECT
from shieldmart.errors import ShieldmartError
from shieldmart.store.workspace import HOME_VARIABLE, Workspace


def dbt(workspace: Workspace, command: str, arguments: Sequence[str]) -> int:
    """dbt's exit status. It writes to the workspace and never to the project, which may be installed."""
    environment = {
        "DBT_TARGET_PATH": str(workspace.build / "target"),
        "DBT_LOG_PATH": str(workspace.build / "logs"),
        **os.environ,
        HOME_VARIABLE: str(workspace.root),
    }
    program = [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='dbt')"]
    project = ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    return subprocess.call([*program, command, *project, *arguments], env=environment)


def refresh(workspace: Workspace, progress: Callable[[str], None]) -> None:
    """A quiet build for commands that have just written records. Unit tests do not look at those."""
    progress("Building the marts with dbt...")
    if dbt(workspace, "build", ["--quiet", "--exclude-resource-type", "unit_test"]):
        raise ShieldmartError(
            f"The build failed. The records are stored, and the marts are as they were. "
            f"`{workspace.command('build')}` shows every step."
        )
