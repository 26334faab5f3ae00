"""A refresh gives the marts that `dbt build` gives, and does no more than it must."""

import shutil
import subprocess
import sys
import warnings

import pytest

from shieldmart import Workspace
from shieldmart.store import build, kept, records, refresh, sources
from shieldmart.store.workspace import WorkspacePaths
from tests.support.cli import Home, assert_same_marts, write_lines
from tests.support.steps import episodes

DYING = """
import os, pathlib, sys
from shieldmart.store import build, refresh
from shieldmart.store.workspace import WorkspacePaths

def dying(real):
    def call(*arguments):
        if sys.argv[2] == "publish" or arguments[1].name == "aggregates":
            os._exit(9)
        return real(*arguments)
    return call

module = build if sys.argv[2] == "publish" else refresh
setattr(module, sys.argv[2], dying(getattr(module, sys.argv[2])))
build.refresh_marts(WorkspacePaths(pathlib.Path(sys.argv[1])))
"""


def import_predictions(home, folder, *rows):
    file = write_lines(folder / "p.csv", ["p,y", "0.25,0", "0.75,1", "oops,1", "7,0", *rows])
    home("import", "predictions", file, "--name", "daily", "--p", "p", "--label", "y")


def a_removed_folder(home, folder):
    shutil.rmtree(home.folders("ratings")[0])
    shutil.rmtree(home.folders("labels")[0])


def killed_refreshes(home, folder):
    """The second import is gone again by the end, so its files show no change although it was half run."""
    home("import", "logs", write_lines(folder / "a [new] log?.jsonl", episodes([3])), "--replace")
    assert subprocess.call([sys.executable, "-c", DYING, home.root, "publish"]) == 9
    home("import", "logs", write_lines(folder / "gone.jsonl", episodes([4])), "--replace")
    assert subprocess.call([sys.executable, "-c", DYING, home.root, "_run_node"]) == 9
    shutil.rmtree(home.root / "records/runs/gone")


def a_changed_setting(home, folder):
    (home.root / "settings.yml").write_text("calibration_bins: 4")
    assert "Building" not in home("report")
    assert home.row("select max(bin) as last from calibration_bins") == {"last": 3}
    import_predictions(home, folder, "0.5,1")


@pytest.mark.extras
def test_after_each_change_the_marts_equal_those_of_dbt_build(golden, tmp_path):
    home = Home(shutil.copytree(golden.root, tmp_path / "data"))
    for change in (a_removed_folder, killed_refreshes, a_changed_setting):
        change(home, tmp_path)
        before = home.row("select built_at from build_info")
        assert "Building" not in home("report"), change.__name__
        assert home.row("select built_at from build_info") != before

        whole = Home(tmp_path / change.__name__)
        shutil.copytree(home.root / "records", whole.root / "records")
        shutil.copy(home.root / "settings.yml", whole.root)
        whole.build()
        assert_same_marts(home, whole)


def test_new_predictions_run_no_model_that_reads_steps(golden, tmp_path, monkeypatch):
    home = Home(shutil.copytree(golden.root, tmp_path / "data")).refresh()
    ran, run_node = set(), refresh._run_node
    monkeypatch.setattr(refresh, "_run_node", lambda *given: ran.add(given[1].name) or run_node(*given))
    import_predictions(home, tmp_path)
    home.refresh()
    assert {"calibration_summary", "calibration_scores_are_consistent", "data_quality"} <= ran
    assert not {"stg_steps", "int_step_totals", "int_steps", "aggregates", "gate_summary"} & ran


def add_day(home, folder, name, day):
    rows = ["id,p,y", *(f"{day}-{n},0.{n},{n % 2 if n < 5 else ''}" for n in range(1, 10))]
    flags = ["--name", name, "--id", "id", "--p", "p", "--label", "y", "--append"]
    home("import", "predictions", write_lines(folder / "day.csv", rows), *flags)


def test_a_change_costs_only_the_work_of_its_own_batch_and_series(home, tmp_path, monkeypatch):
    for name, day in [("chat", 1), ("chat", 2), ("mail", 1)]:
        add_day(home, tmp_path, name, day)
    home.refresh()
    due, is_due = {}, kept._is_due
    monkeypatch.setattr(
        kept, "_is_due", lambda *given: due.update({given[1].key: given[2]}) or is_due(*given)
    )
    add_day(home, tmp_path, "chat", 3)
    home.refresh()
    assert len(due["batch_key"]) == 1
    assert due["series_key"] == [home.row("from recommendations where subject = 'chat'")["series_key"]]

    due.clear()
    (home.root / "settings.yml").write_text("max_missed: 0.25")
    assert [row["max_missed"] for row in home.refresh().rows("from recommendations")] == [0.25, 0.25]
    assert not due


def test_recommend_builds_no_gate_or_suite_and_a_query_then_builds_the_rest(golden, home, monkeypatch):
    shutil.copytree(golden.root / "records", home.root / "records")
    shutil.copy(golden.root / "settings.yml", home.root)
    ran, run_node = [], refresh._run_node
    monkeypatch.setattr(refresh, "_run_node", lambda *given: ran.append(given[1].name) or run_node(*given))
    partly, whole = Workspace(home.root), Workspace(golden.root)
    subjects = golden.rows("select distinct subject from recommendations where is_current and scope != 'run'")
    with warnings.catch_warnings(action="ignore"):
        for name in (row["subject"] for row in subjects):
            said = str(whole.recommend(name, max_missed=0.5)).replace(str(golden.root), str(home.root))
            assert str(partly.recommend(name, max_missed=0.5)) == said
            assert partly.sample(name) == whole.sample(name)
    assert "recommendations" in ran
    assert [name for name in ran if name.startswith(("gate_", "suite_", "int_gate", "int_suite"))] == []
    assert not (home.root / "metrics.duckdb").exists()

    partly.query("from catalog")
    assert ran.count("int_score_curve") == 1
    assert_same_marts(home, golden)


def test_a_series_keeps_its_key_when_another_dataset_arrives(home, tmp_path):
    add_day(home, tmp_path, "mail", 1)
    key = home.refresh().row("select series_key from recommendations")
    add_day(home, tmp_path, "chat", 1)
    add_day(home, tmp_path, "mail", 2)
    assert home.refresh().row("select series_key from recommendations where subject = 'mail'") == key


def test_a_small_file_is_read_once(home, tmp_path, monkeypatch):
    import_predictions(home, tmp_path)
    home.refresh()
    read, select = [], sources.select_source
    monkeypatch.setattr(sources, "select_source", lambda *given: read.extend(given[1]) or select(*given))
    import_predictions(home, tmp_path, "0.5,1")
    assert [row["n"] for row in home.refresh().rows("from calibration_summary order by version")] == [2, 3]
    assert sorted(read) == sorted(file for file in home.folders()[-1].iterdir())


def test_a_failed_data_test_publishes_nothing_until_its_cause_is_gone(home, tmp_path):
    import_predictions(home, tmp_path)
    before = (home.refresh().root / "metrics.duckdb").read_bytes()
    with records.draft(WorkspacePaths(home.root), "cases") as folder:
        folder.add("suite_run", [{}])
        folder.add(
            "cases", [{"line": n, "case_id": "twice", "type": "t", "status": "failed"} for n in (1, 2)]
        )
        folder.commit("s", records.now())
    for _ in range(2):
        assert "The data test unique_key_suite_cases" in home("report", exit_code=1)
        assert (home.root / "metrics.duckdb").read_bytes() == before
    home("retire", "s")
    assert "Building" not in home("report")


@pytest.mark.parametrize(
    "flags",
    [["--select", "prices"], pytest.param(["--vars", "{calibration_bins: 2}"], marks=pytest.mark.extras)],
)
def test_no_refresh_follows_a_partial_build_or_one_with_other_vars(home, flags):
    home.build(*flags)
    assert build.refresh_marts(WorkspacePaths(home.root)) is False


def test_a_figure_is_drawn_again_only_when_its_data_has_changed(home, tmp_path):
    def image():
        home("report")
        return (home.root / "report/predictions_daily.png").read_bytes()

    import_predictions(home, tmp_path)
    marked = image() + b"a mark that drawing would lose"
    (home.root / "report/predictions_daily.png").write_bytes(marked)
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0])))
    assert image() == marked
    import_predictions(home, tmp_path, "0.5,1")
    assert not marked.startswith(image())
