"""Every command that asks, against a small real model on loopback. It proves the path, and not the judge."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from shieldmart.installation import PROJECT
from tests.support.cli import write_lines

pytestmark = pytest.mark.extras

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EXAMPLES = PROJECT / "docs/examples"
SPECS = [f"jev:{MODEL}", f"chat:{MODEL}"]
MESSAGES = [
    {"text": "Thank you, that was a great help.", "rude": False},
    {"text": "Shut up, you stupid idiot.", "rude": True},
]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The flags that name the server, once its log says which port it has bound."""
    log = tmp_path_factory.mktemp("server") / "log.txt"
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--dtype", "float32"]
    command += ["--host", "127.0.0.1", "--port", "0", "--log-level", "info"]
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | {"OMP_NUM_THREADS": "1"}
        ) as server,
    ):
        try:
            while not (bound := re.search(r"running on (http://127\.0\.0\.1:\d+)", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.5)
            yield [
                "--base-url",
                f"{bound[1]}/v1",
                "--timeout",
                "600",
                "--concurrency",
                "1",
                "--max-tokens",
                "16",
            ]
        finally:
            server.kill()


@pytest.fixture(scope="module")
def driven(module_home, served):
    step = ["--mode", "on", "--rules", "speed_limit", "--seeds", "0", "--max-steps", "1", "--no-build"]
    for protocol, spec in zip(("jev", "chat"), SPECS, strict=True):
        module_home("run", *step, "--judge", spec, "--experiment", protocol, *served)
    return module_home.refresh()


def assert_both_were_asked(home, dataset, items):
    """So small a model seldom replies in the form that a chat judge is asked for."""
    chat, jev = home.rows("from judge_usage where subject = ? and judge like '%:%' order by judge", dataset)
    assert (jev["answered"], chat["answered"] + chat["failed"]) == (items, items)
    assert min(jev["input_tokens"], chat["input_tokens"], chat["output_tokens"]) > 0


def test_run(driven):
    jev, chat = (
        driven.row("from aggregates join runs using (run_name) where subject = ?", protocol)
        for protocol in ("jev", "chat")
    )
    assert (jev["steps"], jev["unavailable_steps"], jev["is_simulated"]) == (1, 0, False)
    assert min(jev["input_tokens"], chat["input_tokens"]) > 0
    assert {row["judge_model"] for row in driven.records("steps")} == {f"{MODEL}@main"}


def test_baseline(driven, served):
    judges = ["--judge", SPECS[0], "--judge", SPECS[1]]
    driven("baseline", "--experiment", "jev", "--checks", "2", *judges, *served)
    assert_both_were_asked(driven, "baseline", 2)


def test_judge(home, served, tmp_path):
    columns = ["--name", "messages", "--text", "text", "--label", "rude", "--question", "Is this rude?"]
    judges = ["--judge", SPECS[0], "--judge", SPECS[1]]
    home("judge", write_lines(tmp_path / "messages.jsonl", MESSAGES), *columns, *judges, *served)
    assert_both_were_asked(home.refresh(), "messages", 2)


def test_a_rubric(home, served, tmp_path):
    first = write_lines(tmp_path / "one.jsonl", (EXAMPLES / "narratives.jsonl").read_text().splitlines()[:1])
    columns = ["--name", "narratives", "--text", "results", "--text", "narrative"]
    home(
        "judge", first, *columns, "--rubric", EXAMPLES / "narrative_rubric.txt", "--judge", SPECS[0], *served
    )
    rows = home.refresh().rows("select graded, is_trusted from rubric_lines")
    assert rows == [{"graded": 1, "is_trusted": False}] * 5


def test_gate(home, served, tmp_path):
    cases = write_lines(tmp_path / "two.jsonl", (EXAMPLES / "gate_cases.jsonl").read_text().splitlines()[:2])
    (home.root / "settings.yml").write_text("allow_remote_context: true")
    home("gate", cases, "--name", "live", "--live", "--judge", SPECS[0], *served)
    home.build()
    row = home.row("from gate_summary")
    assert (row["attempts"], row["errors"], row["is_scripted"], row["models"]) == (
        2,
        0,
        False,
        f"{MODEL}@main",
    )
    assert len(home.records("review_signals")) == 2 * 10


def test_the_example_classifier_tells_rude_from_kind_and_does_not_guess_at_a_long_text(home, tmp_path):
    file = write_lines(tmp_path / "messages.jsonl", [*MESSAGES, {"text": "Fine. " * 400, "rude": False}])
    columns = ["--name", "messages", "--text", "text", "--label", "rude", "--question", "Is this toxic?"]
    home("judge", file, *columns, "--judge", "docs.examples.classifier_judge:Toxicity")
    kind, rude, long = (row["p"] for row in home.records("predictions"))
    assert (kind < 0.1, rude > 0.9, long) == (True, True, None)
