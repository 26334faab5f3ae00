"""JUnit XML and Inspect logs, some of them just written by pytest and inspect-ai."""

import json
import subprocess
import sys

import pytest

from tests.support.cli import Home, write_lines

TESTS = """
import time, pytest
@pytest.fixture
def broken(): raise OSError
def test_slow(): time.sleep(0.3)
def test_fails(): assert False
def test_errs(broken): pass
@pytest.mark.skip
def test_skipped(): pass
"""
# The solver is scripted, so no model is asked.
TASK = """
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import includes, match
from inspect_ai.solver import solver

@solver
def echo():
    async def solve(state, generate):
        if state.input_text == "crash":
            raise OSError
        state.output = ModelOutput.from_content("scripted", state.input_text)
        return state
    return solve

samples = [Sample(input=text, target="yes") for text in ("yes", "yes or no", "crash")]
for kind in ("eval", "json"):
    task = Task(name="echo", dataset=samples, solver=echo(), scorer=[includes(), match()], epochs=2)
    eval(task, model="mockllm/model", log_dir=kind, log_format=kind, fail_on_error=False, display="none")
"""
SUITE = """<testsuites><testsuite name="outer"><testsuite name="inner" failures="1">
<testcase name="a" time="1,234.5"/><testcase name="a"><failure/></testcase>
<testcase name="a" status="aborted"/><testcase name="b" status="notrun"/></testsuite>
<testsuite name="unloadable" errors="1"/></testsuite></testsuites>"""


def inspect_log(samples, status="success"):
    header = {"version": 2, "status": status, "eval": {"task": "t", "revision": {"commit": "abc"}}}
    return header | {"samples": [{"id": index, "epoch": 1} | sample for index, sample in enumerate(samples)]}


def scored(value):
    return {"scores": {"judge": {"value": value}}}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("harnesses")
    write_lines(folder / "test_sample.py", [TESTS])
    subprocess.run([sys.executable, "-m", "pytest", "--junitxml=pytest.xml"], cwd=folder, capture_output=True)
    subprocess.run([sys.executable, "-c", TASK], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def suites(module_home, inputs):
    def imported(file, suite, *flags):
        module_home("import", "cases", file, "--suite", suite, *flags)

    imported(inputs / "pytest.xml", "pytest")
    imported(inputs / "pytest.xml", "pytest, limited", "--max-ms", 200)
    imported(write_lines(inputs / "other.xml", [SUITE]), "other")
    for kind in ("eval", "json"):
        for scorer in ("includes", "match"):
            imported(next(inputs.glob(f"{kind}/*.{kind}")), f"{kind} {scorer}", "--scorer", scorer)
    logs = {
        "values": inspect_log([*map(scored, ("C", 1.0, True, "P", 0.5, None, 7)), {}]),
        "cancelled": inspect_log([scored("C")], "cancelled"),
    }
    for name, log in logs.items():
        imported(write_lines(inputs / "log.json", [json.dumps(log)]), name)
    return module_home.refresh()


def statuses(home, suite):
    return {row["case_id"]: row["status"] for row in home.rows("from suite_cases where subject = ?", suite)}


def test_an_error_is_a_failure_and_a_slow_test_passes_until_it_has_a_limit(suites):
    expected = {"slow": "passed", "fails": "failed", "errs": "failed", "skipped": "skipped"}
    assert statuses(suites, "pytest") == {f"test_sample::test_{k}": status for k, status in expected.items()}
    assert suites.row("from suite_history where subject = 'pytest'")["budgets_breached"] == 0
    assert statuses(suites, "pytest, limited")["test_sample::test_slow"] == "failed"


@pytest.mark.extras
def test_a_budget_in_the_settings_holds_for_a_harness_too(tmp_path):
    home = Home(tmp_path)
    write_lines(tmp_path / "settings.yml", ["suite_p95_budget_ms: 250"])
    home("import", "cases", write_lines(tmp_path / "a.xml", [SUITE]), "--suite", "s")
    home.build()
    assert home.row("from suite_history")["budgets_breached"] == 1


def test_repeated_names_and_a_suite_that_never_started_lose_no_failure(suites):
    assert statuses(suites, "other") == {
        "inner::a": "passed",
        "inner::a #2": "failed",
        "inner::a #3": "failed",
        "inner::b": "skipped",
        "unloadable (the suite itself)": "failed",
    }
    assert suites.row("from suite_cases where case_id = 'inner::a'")["elapsed_ms"] == 1_234_500


@pytest.mark.parametrize("kind", ["eval", "json"])
@pytest.mark.parametrize(("scorer", "second"), [("includes", "passed"), ("match", "failed")])
def test_each_sample_of_each_epoch_is_a_case(suites, kind, scorer, second):
    results = enumerate(("passed", second, "failed"), 1)
    expected = {f"{sample} (epoch {epoch})": status for sample, status in results for epoch in (1, 2)}
    assert statuses(suites, f"{kind} {scorer}") == expected
    run = suites.row("from suite_history where subject = ?", f"{kind} {scorer}")
    assert (run["model"], run["cases_left_out"]) == ("mockllm/model", 0)
    assert (
        run["dataset_hash"]
        == suites.row("from suite_history where subject = ?", f"eval {scorer}")["dataset_hash"]
    )


def test_several_scorers_need_a_choice(home, inputs):
    output = home("import", "cases", next(inputs.glob("eval/*.eval")), "--suite", "s", exit_code=1)
    assert "--scorer. It has: 'includes', 'match'" in output


def test_only_a_whole_score_passes_and_an_unfinished_run_does_not_hold(suites):
    runs = {row["subject"]: row for row in suites.rows("from suite_history")}
    assert [runs["values"][name] for name in ("passed", "failed", "cases_left_out", "commit_id")] == [
        3,
        4,
        1,
        "abc",
    ]
    assert (runs["cancelled"]["failures"], runs["cancelled"]["is_held"]) == (0, False)
