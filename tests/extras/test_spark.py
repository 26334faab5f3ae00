"""Every mart, built on Spark from the golden records, against DuckDB's."""

import shutil

import duckdb
import pytest

from shieldmart.installation import PROJECT
from tests.support.cli import Home, assert_same_mart

pytestmark = pytest.mark.extras
VIEWS = {
    "episode_steps",
    "episode_checks",
    "item_labels",
    "item_slices",
    "judged_items",
    "label_queue",
    "policy_alarms",
    "rater_disagreements",
}
MARTS = sorted({file.stem for file in PROJECT.glob("models/marts/*/*.sql")} - VIEWS | {"metric_definitions"})
# Loopback only, and none of the machinery that pays off on large data.
SETTINGS = """
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.driver.memory 2g
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m
spark.ui.enabled false
spark.sql.shuffle.partitions 2
"""


def environment(home):
    return {"SPARK_CONF_DIR": str(home.root.parent), "SPARK_LOCAL_IP": "127.0.0.1"}


@pytest.fixture(scope="module")
def sparked(golden, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    (folder / "spark-defaults.conf").write_text(SETTINGS)
    home = Home(folder / "data")
    shutil.copytree(golden.root / "records", home.root / "records")
    shutil.copy(golden.root / "settings.yml", home.root)
    home("build", "--spark", "--vars", "{export_views: true}", env=environment(home))
    return home


@pytest.mark.parametrize("mart", MARTS)
def test_spark_gives_duckdbs_mart(golden, sparked, mart):
    assert golden.rows(f"from {mart} limit 1")
    assert_same_mart(sparked, golden, mart)


@pytest.mark.parametrize("view", sorted(VIEWS))
def test_spark_gives_duckdbs_view(golden, sparked, tmp_path, view):
    (export,) = sparked.root.glob(f"build/spark_marts/*/{view}")
    with duckdb.connect(tmp_path / "metrics.duckdb") as copy:
        copy.read_parquet(f"{export}/*.parquet").create(view)
    assert golden.rows(f"from {view} limit 1")
    assert_same_mart(Home(tmp_path), golden, view)


def test_the_report_reads_marts_that_spark_built(golden, sparked):
    assert "Building" not in sparked("report")
    assert sparked.latest()["plots"] == golden.latest()["plots"]
    warnings = [text.replace(str(sparked.root), str(golden.root)) for text in sparked.latest()["warnings"]]
    assert warnings == golden.latest()["warnings"]


def test_check_holds_its_bars_against_marts_that_spark_built(golden, sparked):
    assert sparked("check", "--max-ece", 0.2, exit_code=1) == golden("check", "--max-ece", 0.2, exit_code=1)


def test_status_reads_marts_that_spark_built(golden, sparked):
    asked = ("status", "rules", "--as-of", "2026-08-05", "--format", "json")
    assert sparked(*asked) == golden(*asked)


def test_a_second_partial_build_runs_and_publishes_no_earlier_export(sparked, tmp_path):
    home = Home(tmp_path / "data")
    shutil.copytree(sparked.root, home.root)
    (home.root / "metrics.duckdb").write_bytes(b"newer marts")
    home("build", "--spark", "--select", "prices", env=environment(sparked))
    assert (home.root / "metrics.duckdb").read_bytes() == b"newer marts"


def test_spark_refuses_a_copied_folder(sparked, tmp_path, capfd):
    home = Home(tmp_path / "data")
    for name in ("one", "other"):
        shutil.copytree(sparked.folders("cases")[0], home.root / "records/cases" / name)
    home("build", "--spark", "--select", "prices", env=environment(sparked), exit_code=1)
    assert "other/manifest.parquet are in copies of one record folder" in capfd.readouterr().out
