"""Plain `dbt build`, and what readers of metrics.duckdb see whatever becomes of a build."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from shieldmart.installation import PROJECT
from tests.support.cli import SHIELDMART, Home, write_lines
from tests.support.readers import reading
from tests.support.steps import episodes

QUICK = ["--exclude-resource-type", "unit_test"]


@pytest.fixture
def published(empty, tmp_path):
    """A workspace with empty marts, and a run that they do not hold yet."""
    home = Home(tmp_path / empty.root.name)
    home.root.mkdir()
    shutil.copy(empty.root / "metrics.duckdb", home.root)
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0, 1])))
    return home


def test_with_no_records_every_mart_exists_and_is_empty(empty):
    marts = {file.stem for file in PROJECT.glob("models/marts/*/*.sql")}
    assert {row["name"] for row in empty.rows("show tables")} == {*marts, "metric_definitions"}
    assert {mart for mart in marts if empty.rows(f"from {mart}")} == {"build_info", "catalog"}
    assert "no records yet" in empty("report")
    latest = empty.latest()
    assert (latest["before_after"], latest["sweep"], latest["plots"]) == ({"off": None, "on": None}, [], {})
    assert (latest["calibration"]["overall"]["n"], len(latest["calibration"]["overall"]["bins"])) == (0, 10)


def test_every_table_view_and_column_has_a_comment(empty):
    for kind in ("tables", "views", "columns"):
        comments = empty.rows(
            f"select comment from duckdb_{kind}() where database_name = 'metrics' and not internal "
            "and schema_name = 'main'"
        )
        assert comments
        assert all(row["comment"] for row in comments)


def test_every_defined_metric_is_a_column_of_its_mart(empty):
    sql = "from metric_definitions anti join duckdb_columns on mart = table_name and metric = column_name"
    assert empty.rows(sql) == []


def test_the_marts_state_the_version_of_the_package(empty):
    assert (
        empty.row("from build_info")["version"]
        == tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"]
    )


@pytest.mark.extras
def test_two_builds_at_once_over_a_stale_log_never_disturb_a_reader(published):
    marts = published.root / "metrics.duckdb"
    dying = (
        "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]); c.execute('drop table sweep'); os._exit(0)"
    )
    subprocess.run(
        [sys.executable, "-c", dying, shutil.copy(marts, published.root / "copy.duckdb")], check=True
    )

    with reading(sys.executable, "sqlalchemy", marts) as seen, duckdb.connect(marts, read_only=True) as held:
        command = [*SHIELDMART, "build", "--quiet", *QUICK, "--out", published.root]
        builds = [
            subprocess.Popen([*command, "--target-path", published.root / "other"]),
            subprocess.Popen(command),
        ]
        assert [build.wait() for build in builds] == [0, 0]
        assert held.execute("select count(*) from episodes").fetchall() == [(0,)]
    assert seen == {"0 0 0", "2 2 6"}

    (published.root / "copy.duckdb.wal").rename(f"{marts}.wal")
    published.build()
    assert not Path(f"{marts}.wal").exists()
    assert len(published.rows("from sweep")) == 1


def test_a_partial_build_publishes_nothing_and_says_so(published, capfd):
    before = (published.root / "metrics.duckdb").read_bytes()
    published("build", "--select", "+int_runs", *QUICK)
    assert "Not published: only a whole" in capfd.readouterr().out
    assert (published.root / "metrics.duckdb").read_bytes() == before
    assert "records newer than the marts" in published("report", "--no-build")
    assert "records newer than the marts" in published("check", "--no-build", exit_code=1)


def cut_short(folder):
    (folder / "checks.parquet").write_bytes((folder / "checks.parquet").read_bytes()[:100])


def scrambled(folder):
    content = (folder / "checks.parquet").read_bytes()
    (folder / "checks.parquet").write_bytes(content[:4] + b"\xff" * 60 + content[64:])


def from_the_future(folder):
    manifest = pq.read_table(folder / "manifest.parquet").drop_columns("format_version")
    pq.write_table(
        manifest.append_column("format_version", pa.array([99], pa.int32())), folder / "manifest.parquet"
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (cut_short, "runs/log/checks.parquet"),
        (scrambled, "runs/log/checks.parquet is damaged"),
        (lambda folder: (folder / "checks.parquet").unlink(), "runs/log/checks.parquet is missing"),
        (from_the_future, "runs/log was written by a newer Shieldmart"),
    ],
)
def test_damaged_records_are_refused_by_name_and_leave_the_marts(published, empty, damage, message):
    before = (published.root / "metrics.duckdb").read_bytes()
    damage(published.root / "records/runs/log")
    output = published("report", exit_code=1)
    assert message in output
    assert "as they were" in output
    assert (published.root / "metrics.duckdb").read_bytes() == before


def test_dbt_refuses_damaged_records_in_the_same_words(published, capfd):
    before = (published.root / "metrics.duckdb").read_bytes()
    scrambled(published.root / "records/runs/log")
    assert "as they were" in published("build", *QUICK, exit_code=1)
    assert "runs/log/checks.parquet is damaged" in capfd.readouterr().out
    assert (published.root / "metrics.duckdb").read_bytes() == before


def test_a_copy_of_the_marts_alone_is_drawn_and_not_emptied(golden, tmp_path):
    shutil.copy(golden.root / "metrics.duckdb", tmp_path)
    assert "no longer in the workspace" in Home(tmp_path)("report")
    assert (tmp_path / "metrics.duckdb").read_bytes() == (golden.root / "metrics.duckdb").read_bytes()
