"""A custom judge, `label` at a real terminal, `baseline` against a scripted server, and `score-policy`."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from tests.support.cli import SHIELDMART, Home
from tests.support.servers import chat, serving

JUDGE = "docs.examples.my_judge:make"
BASELINE = ["baseline", "--models", "steady,erratic", "--checks", "6", "--concurrency", "1"]


def label_at_a_terminal(home, answers):
    terminal = pexpect.spawn(
        SHIELDMART[0],
        [*SHIELDMART[1:], "label", "--rule", "dense_traffic", "--labeler", "human", "--out", str(home.root)],
        encoding="utf-8",
        timeout=60,
        # Tests that run in the background inherit a Ctrl-C that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    shown = []
    for answer in answers:
        terminal.expect_exact("[y/n/skip/back/quit]")
        shown.append(terminal.before[terminal.before.find("Action:") :])
        terminal.sendintr() if answer == "^C" else terminal.sendline(answer)
    terminal.expect_exact("Labels stored")
    terminal.close()
    return shown


@pytest.fixture(scope="module")
def studied(module_home):
    home = module_home
    home(
        "run",
        "--mode",
        "off",
        "--rules",
        "dense_traffic",
        "--judge",
        JUDGE,
        "--seeds",
        "0-1",
        "--max-steps",
        "12",
    )
    home.screens = (
        label_at_a_terminal(home, ["y", "n", "skip", "what", "Y", "quit"]),
        label_at_a_terminal(home, ["n", "y", "n", "n", "^C"]),
    )
    home("score-policy", "--seeds", "13,16")  # which builds

    erratic = iter(
        [
            chat("I would rather not say."),
            (200, {"choices": []}),
            chat('{"p_violation": 7}'),
            *[(500, {})] * 3,
            chat("0.25"),
            chat('So: {"p_violation": 0.75}'),
        ]
    )
    with serving(
        lambda request: chat('{"p_violation": 0.5}') if request["model"] == "steady" else next(erratic)
    ) as home.server:
        where = ["--base-url", home.server.url, "--api-key-env", "KEY"]
        home(*BASELINE, "--judge", JUDGE, *where, env={"KEY": "sk-secret"})
        yield home


def test_labels_given_before_a_quit_or_an_interrupt_reach_the_calibration(studied):
    assert [(row["label"], row["labeler"]) for row in studied.records("labels")] == [
        (a == "y", "human") for a in "ynynynn"
    ]
    row = studied.row("from calibration_summary where scope = 'pooled' and rule_group = 'dense_traffic'")
    assert (row["n"], row["positives"], row["label_source"], row["judge"]) == (
        7,
        3,
        "human",
        "crowding-rule-of-thumb",
    )


def test_labelling_hides_p_spreads_over_it_and_does_not_ask_twice(studied):
    first, second = studied.screens
    assert "gap_ahead_m" in first[0]
    assert "p_violation" not in "".join(first)
    assert not {first[0], first[1]} & set(second)
    assert (
        studied.row(
            "select count(distinct floor(p_violation * 10)) as tenths from episode_checks "
            "where label is not null"
        )["tenths"]
        >= 3
    )
    assert "dense_traffic" in studied("label", "--rule", "typo", exit_code=1)


def test_the_baseline_compares_judges_on_the_same_even_sample_and_counts_failures(studied):
    baseline = studied.latest()["baseline"]
    assert (baseline["checks"], baseline["strata"]) == (6, {"dense_traffic": {"violation": 3, "ok": 3}})
    steady, erratic, own = (
        baseline["models"][name] for name in ("steady", "erratic", "crowding-rule-of-thumb")
    )
    assert (steady["answered"], steady["input_tokens"], steady["output_tokens"], steady["cost_usd"]) == (
        6,
        600,
        54,
        None,
    )
    assert (steady["overall"]["brier"], steady["by_group"]["dense_traffic"]["n"]) == (0.25, 6)
    assert (erratic["answered"], erratic["failed"], erratic["overall"]["n"]) == (2, 4, 2)
    assert own["overall"] == baseline["jev"]["overall"]
    assert (studied.root / studied.latest()["plots"]["baseline"]).exists()


def test_a_repeated_baseline_asks_only_what_failed_and_stops_at_a_refusal(studied, tmp_path):
    copy = Home(shutil.copytree(studied.root, tmp_path / "copy"))
    server = studied.server
    server.reply, server.exchanges = lambda _: (401, {"error": {"message": "bad key sk-secret"}}), []
    output = copy(*BASELINE, env={"OPENAI_API_KEY": "sk-secret", "OPENAI_BASE_URL": server.url}, exit_code=1)
    assert {exchange["request"]["model"] for exchange in server.exchanges} == {"erratic"}
    assert "401" in output
    assert "sk-secret" not in output


def test_a_dry_run_needs_no_key_and_sends_nothing(studied):
    before = studied.folders()
    with serving(lambda request: chat("0")) as server:
        output = studied(*BASELINE, "--dry-run", "--base-url", server.url)
    assert "Would put 6 checks to steady, erratic" in output
    assert (server.exchanges, studied.folders()) == ([], before)


def test_a_scored_policy_comes_from_its_records_and_is_never_the_current_run(studied):
    score = json.loads((studied.root / "report/ttc-planner.eval.json").read_text())
    steps = [row for row in studied.records("steps") if row["seed"] in (13, 16)]
    assert (score["episodes"], score["mean_steps"]) == (2, len(steps) / 2)
    assert score["mean_return"] == round(sum(row["reward"] for row in steps) / 2, 3)
    assert [set(row) for row in score["per_episode"]] == [
        {"seed", "return", "crashed", "mean_speed_mps", "steps"}
    ] * 2
    assert studied.row("select is_current from runs where label = 'score'") == {"is_current": False}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return []", "0 answers for 5 rules"),
        ("return 1 / 0", "ZeroDivisionError"),
        ("return [", "could not be loaded"),
    ],
)
def test_a_broken_custom_judge_is_named(home, tmp_path, monkeypatch, body, cause):
    (tmp_path / f"{tmp_path.name}_{len(body)}.py").write_text(
        f"class Judge:\n    def check(self, facts, rules):\n        {body}\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert cause in home("run", "--mode", "on", "--judge", f"{tmp_path.name}_{len(body)}:Judge", exit_code=1)


def test_a_checkpoint_without_the_extra_says_how_to_install_it(home, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    (tmp_path / "dqn.zip").touch()
    assert "pip install '.[dqn]'" in home("score-policy", "--model-path", tmp_path / "dqn.zip", exit_code=1)


@pytest.mark.parametrize("name", ["runner", "workspace", "plots", "store"])
def test_a_users_module_is_loaded_whatever_ours_are_called(home, tmp_path, name):
    (tmp_path / f"{name}.py").write_text(
        "class make:\n    model = 'mine'\n"
        "    def check(self, facts, rules):\n        return [0.125] * len(rules)\n"
    )
    flags = [
        "--mode",
        "off",
        "--seeds",
        "0",
        "--max-steps",
        "1",
        "--judge",
        f"{name}:make",
        "--out",
        home.root,
    ]
    subprocess.run([Path(sys.executable).with_name("shieldmart"), "run", *flags], cwd=tmp_path, check=True)
    assert home.row("select distinct p_violation from episode_checks") == {"p_violation": 0.125}
