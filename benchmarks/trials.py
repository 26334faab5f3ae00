"""Runs many statistical trials as the groups of one dataset, through the real commands and SQL."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from benchmarks.measure import shieldmart
from shieldmart import Workspace
from shieldmart.store.build import open_part
from shieldmart.store.workspace import WorkspacePaths

Array = np.typing.NDArray[Any]


def ask(rows: pa.Table, sql: str, *flags: str) -> list[Any]:
    """Imports the rows, with `p` as the judge and no limit on the review load, and runs the query."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "settings.yml").write_text("max_escalated: 1")
        pq.write_table(rows, file := home / "trials.parquet")
        shieldmart(home, "import", "predictions", file, "--name", "x", "--p", "p", *flags)
        return [tuple(row.values()) for row in Workspace(home).query(sql).to_pylist()]


def real_files(paths: Sequence[str]) -> Iterator[tuple[str, dict[str, Array]]]:
    """Each CSV file's name and columns: a score `p`, a `label` of 0 or 1, and perhaps a `cluster`."""
    for path in map(Path, paths):
        file = pyarrow.csv.read_csv(path)
        columns = {name: file[name].to_numpy() for name in file.column_names}
        yield path.stem, columns | {"label": columns["label"] == 1}


@contextmanager
def scratch_workspace() -> Iterator[WorkspacePaths]:
    with tempfile.TemporaryDirectory() as folder:
        yield WorkspacePaths(Path(folder), is_temporary=True)


def computed(workspace: WorkspacePaths, sql: str, *marts: str) -> dict[str, Array]:
    with open_part(workspace, marts) as database:
        if not database:
            raise RuntimeError("The models are not compiled yet. Run `make setup`.")
        return dict(database.sql(sql).fetchnumpy())
