"""Every mart, built on Spark from the golden records, against DuckDB's."""

import shutil

import pytest

from shieldmart import PROJECT
from tests.support.cli import Home, assert_same_mart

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
    shutil.copy(golden.root / "settings.yml", home.root)
    home("build", "--spark", env={"SPARK_CONF_DIR": str(folder), "SPARK_LOCAL_IP": "127.0.0.1"})
    return home


@pytest.mark.parametrize("mart", MARTS)
def test_spark_gives_duckdbs_mart(golden, sparked, mart):
    assert golden.rows(f"from {mart} limit 1")
    assert_same_mart(sparked, golden, mart)


def test_the_report_reads_marts_that_spark_built(golden, sparked):
    assert "Building" not in sparked("report")
    assert sparked.latest()["plots"] == golden.latest()["plots"]
    assert sparked.latest()["warnings"] == golden.latest()["warnings"]
