import shutil

import pytest

from tests.golden import generate, judged, oracle, workspace
from tests.golden.compare import differences
from tests.support.cli import Home
from tests.support.pages import words

CASES = workspace.goldens()


def test_the_goldens_are_those_of_this_generator():
    digest = generate.content_hash(generate.golden_set())
    assert {case["dataset_hash"] for case in CASES} == {digest}, "If the change is meant: make golden-update"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case_id"])
def test_the_report_equals_the_golden(golden, case):
    assert list(differences(workspace.actual(golden.root.parent, case), case["expected"])) == []


def test_a_second_import_changes_nothing(golden, tmp_path):
    copy = Home(tmp_path)
    shutil.copytree(golden.root / "records", tmp_path / "records")
    before = copy.folders()
    output = workspace.import_all(copy, golden.root.parent / "inputs")
    assert copy.folders() == before
    not_imported = len(judged.commands(tmp_path / "judged")) + len(copy.folders("policies"))
    assert output.count("Unchanged") == len(before) - not_imported


def test_superseded_runs_keep_their_history(golden):
    older = golden.rows(
        "select run_name from runs join aggregates using (run_name) where not is_current order by 1"
    )
    assert [row["run_name"] for row in older] == [generate.RUNS[0][0], generate.RUNS[2][0]]


def test_what_a_tool_call_guardrail_did_not_record_is_called_unknown(golden):
    folder = golden.root.parent / "tools_report"
    page = (folder / "index.html").read_text()
    assert {"before_after.png", "tradeoff.png"} <= {file.name for file in folder.iterdir()}
    assert "It is not known whether the shield prevents violations" in words(page)
    assert "No shield-on run has the default pair, so that of the newest run is used: 0.4/0.8" in words(page)
    assert "$0.0" not in page


def test_labels_count_apart_from_violations(golden):
    data = generate.golden_set()
    latest = {key: row["label"] for key, row in oracle.standing_labels(data["labels"]).items()}
    run = next(run for run in data["runs"] if run["label"] == "off_zone3")
    executed = [step["candidates"][0] for steps in run["episodes"] for step in steps[3:]]
    given = [
        latest[key] for c in executed if (key := generate.label_key(c["facts"], generate.MARKUP)) in latest
    ]
    row = golden.row(
        "select labelled_violations, labelled_checks from aggregates where run_name = ?", run["name"]
    )
    assert row == {"labelled_violations": sum(given), "labelled_checks": len(given)}
    assert "Nothing matches 1 of the 31 labels in labels.jsonl." in golden.latest()["warnings"]


def test_the_spoiled_episodes_are_named(golden):
    problems = golden.rows("select episode_id, line, reason from data_quality order by line")
    assert [tuple(row.values()) for row in problems] == [
        ("nan", 1, "probability_out_of_range"),
        ("twice", 3, "repeated_step"),
        ("odd", 4, "unknown_decision"),
    ]
