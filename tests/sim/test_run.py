"""`run` from end to end, on real episodes with the simulated judge."""

import json
import os
import subprocess
import sys

import pytest

from shieldmart.installation import PROJECT
from tests.golden import oracle
from tests.golden.compare import differences
from tests.support.cli import Home
from tests.support.records import read_run

SHORT = ["--seeds", "0-1,5", "--max-steps", "20"]


@pytest.fixture(scope="module")
def simulated(module_home):
    module_home("run", "--mode", "on", "--zone-at-step", "2", "--no-build", *SHORT)
    module_home("run", "--mode", "on", "--experiment", "serial", "--concurrency", "1", "--no-build", *SHORT)
    script = [sys.executable, PROJECT / "runner/run.py", "--all", *SHORT]
    environment = os.environ | {"SHIELDMART_HOME": module_home.root.name}
    done = subprocess.run(
        script, cwd=module_home.root.parent, env=environment, capture_output=True, text=True, check=True
    )
    module_home.output = done.stdout
    module_home.runs = [read_run(folder) for folder in module_home.folders("runs")]
    return module_home


def test_the_report_equals_a_plain_python_computation_from_the_records(simulated):
    runs = [run for run in simulated.runs if run["experiment"] != "serial"]
    assert list(differences(simulated.latest(), oracle.latest(runs))) == []
    for run in runs:
        written = json.loads((simulated.root / "report/runs" / run["name"] / "metrics.json").read_text())
        assert list(differences(written, oracle.run_object(run))) == []


def test_the_report_has_its_other_keys_and_its_figures(simulated):
    latest = simulated.latest()
    assert latest["generated_at"].endswith("+00:00")
    assert latest["baseline"] is None
    assert latest["before_after"]["on"].keys() >= {"jev_mode", "model", "created", "wall_seconds"}
    assert list(latest["plots"]) == ["before_after", "decision", "tradeoff", "replay", "floor", "calibration"]
    assert all(
        (simulated.root / path).read_bytes().startswith(b"\x89PNG") for path in latest["plots"].values()
    )


def test_the_summary_says_that_the_judge_is_simulated_in_about_fifteen_lines(simulated):
    assert "a simulated judge" in simulated.output
    assert "Other experiments, for --experiment: serial." in simulated.output
    assert simulated.output.count("Stored the run ") == 7
    assert len(simulated.output.splitlines()) <= 7 + 19


def test_the_shield_cuts_violations_several_times_over_and_strictness_costs_attention(simulated):
    latest = simulated.latest()
    off, on = (latest["before_after"][side]["aggregate"]["violations_per_episode"] for side in ("off", "on"))
    assert off > 3 * on
    assert latest["sweep"][0]["escalation_rate"] > latest["sweep"][-1]["escalation_rate"]


def test_experiments_do_not_displace_each_other(simulated):
    current = simulated.rows(
        "select subject from runs where is_current and label = 'on_ta0.30_tb0.70' order by 1"
    )
    assert [row["subject"] for row in current] == ["serial", "simulated-sensor"]


def test_concurrency_changes_no_decision_or_outcome(simulated):
    def course(run):
        return [
            (
                step["decision"],
                step["executed"],
                step["reward"],
                [k["p_violation"] for c in step["candidates"] for k in c["checks"]],
            )
            for steps in run["episodes"]
            for step in steps
        ]

    serial, parallel = (course(run) for run in simulated.runs if run["label"] == "on_ta0.30_tb0.70")
    assert serial == parallel


def test_the_zone_rule_is_in_force_from_the_drop_until_the_zone_is_passed(simulated):
    steps = simulated.row(
        "select list(distinct step) as steps from episode_checks "
        "where rule_group = 'lane_closed' and seed = 0"
    )["steps"]
    assert sorted(steps) == list(range(2, max(steps) + 1))
    assert 2 + 320 / 30 - 1 <= max(steps) <= 2 + 320 / 20


def test_the_replay_at_a_runs_own_thresholds_equals_its_decisions(simulated):
    rows = simulated.rows(
        """
        select [allows, fallbacks, escalations] as replayed,
            (select [sum(allows), sum(fallbacks), sum(escalations)]
            from episodes where run_name = replay.run_name) as recorded
        from threshold_replay as replay
        semi join (from runs where shield_on) using (run_name, t_allow, t_block)
        """
    )
    assert len(rows) == 8
    assert [row["replayed"] for row in rows] == [row["recorded"] for row in rows]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--all"),
        ("--mode on --t-allow 0.8", "--t-block"),
        ("--mode on --t-allow nan", "finite"),
        ("--mode on --t-block 1.5", "range"),
        ("--mode on --floor-s -1", "range"),
        ("--mode off --floors 0,1", "shield-on"),
        ("--sweep --floors 0,x", "x"),
        ("--sweep --seeds 5-2", "5-2"),
        ("--sweep --seeds 0-99999999999", "seeds"),
        ("--sweep --rules speeding", "speed_limit"),
        ("--sweep --rules cut_in", "cannot read English"),
        ("--sweep --rule Be-nice", "Be-nice"),
        ("--sweep --concurrency 0", "range"),
        ("--sweep --zone-at-step 60", "under 60"),
        ("--sweep --jev mock --judge a:b", "one of them"),
        ("--sweep --model-path nowhere.zip", "does not exist"),
        ("--report --no-build", "--no-build"),
    ],
)
def test_bad_flags_exit_2_before_any_work(tmp_path, flags, cause):
    assert cause in Home(tmp_path / "data")("run", *flags.split(), exit_code=2)
    assert not list(tmp_path.iterdir())


def test_help_imports_nothing_heavy():
    script = (
        "import sys, shieldmart.cli; print([*sys.modules.keys() & {'numpy', 'duckdb', 'dbt', 'matplotlib'}])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
