"""Deletes the copies of users' text that a workspace holds outside its records."""

import shutil

from shieldmart.plots.outputs import discard_report
from shieldmart.store.engine import write_ahead_log
from shieldmart.store.workspace import WorkspacePaths


def discard_copies(workspace: WorkspacePaths) -> None:
    """Deletes the build folder's contents, the marts and the report. The caller holds the build lock.

    A database keeps deleted rows in its free space, so each is deleted whole and rebuilt later.
    """
    for path in workspace.build.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name != "lock":
            path.unlink()
    for file in (workspace.marts, write_ahead_log(workspace.marts)):
        file.unlink(missing_ok=True)
    discard_report(workspace)
