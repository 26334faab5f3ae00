"""Many statistical trials as the groups of one dataset, through the real commands and SQL."""

import tempfile
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from benchmarks.measure import shieldmart
from shieldmart import PROJECT

Array = np.typing.NDArray[Any]


def ask(rows: pa.Table, sql: str, *flags: str) -> list[Any]:
    """The column `p` is the judge."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        pq.write_table(rows, file := home / "trials.parquet")
        shieldmart(home, "import", "predictions", file, "--name", "x", "--p", "p", *flags)
        shieldmart(home, "build", "--quiet")
        with duckdb.connect(home / "metrics.duckdb", read_only=True) as marts:
            return marts.execute(sql).fetchall()


def hatecheck() -> tuple[Array, Array, Array]:
    """The scores of `identity_hate`, the labels and the templates."""
    file = pyarrow.csv.read_csv(PROJECT / "docs/examples/hatecheck_scores.csv")
    p, label, template = (file[name].to_numpy() for name in ("identity_hate", "label_gold", "template"))
    return p, label == "hateful", template
