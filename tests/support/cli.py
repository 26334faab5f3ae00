import json
import os
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import duckdb
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from shieldmart.cli import cli
from shieldmart.store.build import open_part, refresh_marts
from shieldmart.store.workspace import WorkspacePaths

SHIELDMART = [sys.executable, "-m", "shieldmart"]
DBT = Path(sys.executable).with_name("dbt")


class Home:
    """A workspace, used the way a user would."""

    def __init__(self, root, database="metrics.duckdb"):
        self.root, self.database = root, root / database

    def __call__(self, *arguments, exit_code=0, **options):
        result = CliRunner().invoke(
            cli, [*map(str, arguments), "--out", str(self.root)], catch_exceptions=False, **options
        )
        assert result.exit_code == exit_code, result.output
        return result.output

    def build(self, *arguments, **options):
        return self("build", "--quiet", "--exclude-resource-type", "unit_test", *arguments, **options)

    def refresh(self):
        assert refresh_marts(WorkspacePaths(self.root)), "The refresh gave way to dbt."
        return self

    def only(self, *marts):
        """Computes these marts alone, for a simulation. Its ten million labels need more memory too."""
        with (
            patch.dict(os.environ, SHIELDMART_MEMORY_LIMIT="6GB"),
            open_part(WorkspacePaths(self.root), marts) as database,
        ):
            assert database, "The refresh gave way to dbt."
        return Home(self.root, "build/warehouse.duckdb")

    def content(self, mart, ignored=()):
        """Columns and rows, ordered by what is exact, so that rounding cannot reorder them."""
        described = [row for row in self.rows(f"describe {mart}") if row["column_name"] not in ignored]
        columns = [(row["column_name"], row["column_type"]) for row in described]
        kept = ", ".join(f'"{name}"' for name, _ in columns if name != "built_at")
        order = ", ".join(
            f'"{name}"' if kind != "DOUBLE" else f'round("{name}", 6)' for name, kind in columns
        )
        return columns, self.rows(f"select {kept} from {mart} order by {order}")

    def rows(self, sql, *parameters):
        settings = {"autoinstall_known_extensions": False}
        with closing(duckdb.connect(self.database, read_only=True, config=settings)) as marts:
            return marts.sql(sql, params=parameters or None).to_arrow_table().to_pylist()

    def row(self, sql, *parameters):
        (only,) = self.rows(sql, *parameters)
        return only

    def folders(self, kind="[a-z]*"):
        return sorted(self.root.glob(f"records/{kind}/*"))

    def records(self, table):
        return [
            row
            for file in sorted(self.root.glob(f"records/[a-z]*/*/{table}.parquet"))
            for row in pq.read_table(file).to_pylist()
        ]

    def latest(self):
        return json.loads((self.root / "report/latest.json").read_text())


def assert_same_mart(actual, expected, mart, ignored=()):
    columns, rows = actual.content(mart, ignored)
    expected_columns, expected_rows = expected.content(mart, ignored)
    assert columns == expected_columns, mart
    assert len(rows) == len(expected_rows), mart
    for row, wanted in zip(rows, expected_rows, strict=True):
        if row != wanted:
            close = {k: pytest.approx(v, rel=0, abs=1e-9) for k, v in wanted.items() if isinstance(v, float)}
            assert row == wanted | close, mart


def assert_same_marts(actual, expected):
    assert actual.rows("show tables") == expected.rows("show tables")
    for mart in expected.rows("show tables"):
        assert_same_mart(actual, expected, mart["name"])


def write_lines(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows), encoding="utf-8"
    )
    return path
