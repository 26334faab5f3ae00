"""Every mart, built on Spark from the golden records, against DuckDB's."""

import shutil

import pytest

from shieldmart import PROJECT
from tests.support.cli import Home

pytestmark = pytest.mark.extras
VIEWS = {"episode_steps", "episode_checks"}
MARTS = sorted({file.stem for file in PROJECT.glob("models/marts/*/*.sql")} - VIEWS | {"metric_definitions"})
# Loopback only, and none of the machinery that pays off on large data.
SETTINGS = """
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.driver.memory 2g
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1
spark.ui.enabled false
spark.sql.shuffle.partitions 2
spark.sql.codegen.wholeStage false
"""


@pytest.fixture(scope="module")
def sparked(golden, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    (folder / "spark-defaults.conf").write_text(SETTINGS)
    home = Home(folder / "data")
    shutil.copytree(golden.root / "records", home.root / "records")
    home("build", "--spark", env={"SPARK_CONF_DIR": str(folder), "SPARK_LOCAL_IP": "127.0.0.1"})
    return home


def content(home, mart):
    """Ordered by the columns that are exact, so that rounding cannot reorder the rows."""
    columns = [(row["column_name"], row["column_type"]) for row in home.rows(f"describe {mart}")]
    kept = [name for name, _ in columns if name != "built_at"]
    order = [f'"{name}"' if kind != "DOUBLE" else f'round("{name}", 6)' for name, kind in columns]
    return columns, [
        {name: row[name] for name in kept} for row in home.rows(f"from {mart} order by {', '.join(order)}")
    ]


@pytest.mark.parametrize("mart", MARTS)
def test_spark_gives_duckdbs_mart(golden, sparked, mart):
    (columns, rows), (expected_columns, expected_rows) = content(sparked, mart), content(golden, mart)
    assert columns == expected_columns
    assert len(rows) == len(expected_rows) > 0
    for row, expected in zip(rows, expected_rows, strict=True):
        assert row == {
            k: pytest.approx(v, rel=0, abs=1e-9) if isinstance(v, float) else v for k, v in expected.items()
        }


def test_the_report_reads_marts_that_spark_built(golden, sparked):
    sparked("report")
    assert sparked.latest()["plots"] == golden.latest()["plots"]
    assert sparked.latest()["warnings"] == golden.latest()["warnings"]
