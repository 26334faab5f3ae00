import json
import sys
from contextlib import closing

import duckdb
import pyarrow.parquet as pq
from click.testing import CliRunner

from shieldmart.cli import cli

SHIELDMART = [sys.executable, "-m", "shieldmart"]


class Home:
    """A workspace, used the way a user would."""

    def __init__(self, root):
        self.root = root

    def __call__(self, *arguments, exit_code=0, **options):
        result = CliRunner().invoke(
            cli, [*map(str, arguments), "--out", str(self.root)], catch_exceptions=False, **options
        )
        assert result.exit_code == exit_code, result.output
        return result.output

    def build(self, *arguments, **options):
        return self("build", "--quiet", "--exclude-resource-type", "unit_test", *arguments, **options)

    def rows(self, sql, *parameters):
        settings = {"autoinstall_known_extensions": False}
        with closing(duckdb.connect(self.root / "metrics.duckdb", read_only=True, config=settings)) as marts:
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


def write_lines(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows), encoding="utf-8"
    )
    return path
