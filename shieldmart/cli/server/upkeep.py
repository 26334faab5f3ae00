"""Keeps the marts and the report current while the server runs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from shieldmart.errors import ShieldmartError
from shieldmart.labelling.desk import Desk
from shieldmart.plots.outputs import reported_experiment, summarise
from shieldmart.reading.marts import open_marts
from shieldmart.store.workspace import WorkspacePaths


class Upkeep:
    """Where an update fails, the pages show what there is, with `failure`."""

    def __init__(self, workspace: WorkspacePaths, no_build: bool) -> None:
        self.desk, self.failure = Desk(workspace, no_build), ""
        self._workspace, self._no_build = workspace, no_build
        self._drawing = threading.Lock()
        self._meanwhile = threading.Thread()

    def update_marts(self) -> None:
        with self._noting_failure():
            self.desk.update_marts()

    def update_report(self) -> None:
        """The report keeps the experiment that it was drawn for."""
        marts, latest = self._workspace.marts, self._workspace.report / "latest.json"
        with self._drawing, self._noting_failure():
            self.desk.update_marts()
            is_behind = marts.exists() and not (
                latest.exists() and latest.stat().st_mtime >= marts.stat().st_mtime
            )
            if is_behind and self._workspace.records.is_dir() and not self._no_build:
                with open_marts(self._workspace) as opened:
                    experiment = reported_experiment(opened)
                summarise(self._workspace, experiment, draw=True)

    def update_marts_meanwhile(self) -> None:
        if not self._meanwhile.is_alive():
            self._meanwhile = threading.Thread(target=self.update_marts)
            self._meanwhile.start()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
            self.failure = ""
        except (ShieldmartError, OSError) as error:
            self.failure = str(error)
