"""`shieldmart judge --question`, against scripted servers and a scripted custom judge."""

import json
import os
import subprocess
import threading

import pytest

from tests.judges.texts import QUESTION, judging, number_in
from tests.support.cli import SHIELDMART, write_lines
from tests.support.servers import chat, jev_saying, saying, serving

COUNTING = """
class make:
    def check(self, facts, rules):
        with open("calls.txt", "a") as calls:
            print(facts, rules, file=calls)
        return [0.5]
"""


def by_number(request):
    p = number_in(request) / 4
    usage = {"input_tokens": 1000, "output_tokens": 0}
    return jev_saying(request, p, usage=usage) if "state" in request else chat(str(1 - p))


@pytest.fixture(scope="module")
def judged(module_home, tmp_path_factory):
    home, command = module_home, judging(tmp_path_factory.mktemp("texts"))
    with serving(by_number, delay_s=0.02) as home.server:
        judges = ["--judge", "jev", "--judge", "chat:small", "--base-url", f"{home.server.url}/v1"]
        home.output = home(*command, "--label", "bad", *judges)
        home(*command, "--label", "bad", *judges)
    return home.refresh()


def test_each_judge_is_scored_against_the_labels(judged):
    rows = judged.rows("from calibration_summary where rule_group = '(all)' order by judge")
    # Labels 0, 1, 0, 1 against 0, 1/4, 1/2, 3/4, and against one minus those.
    assert [(row["judge"], row["brier"]) for row in rows] == [("jev-1.13.0", 14 / 64), ("small", 30 / 64)]
    assert "[4/4]" in judged.output


def test_time_tokens_and_cost_are_kept(judged):
    jev, small = judged.rows("from judge_usage order by judge")
    assert (jev["input_tokens"], jev["cost_usd"]) == (4000, pytest.approx(4000 * 0.042e-6))
    assert (small["input_tokens"], small["output_tokens"], small["cost_usd"]) == (400, 36, None)
    assert min(jev["latency_ms_p50"], small["latency_ms_p50"]) >= 20


def test_only_the_text_is_sent_and_a_repeat_sends_and_stores_nothing(judged):
    sent = [exchange["request"] for exchange in judged.server.exchanges]
    assert len(sent) == 8
    assert {json.dumps(request["state"]) for request in sent if "state" in request} == {
        f'{{"text": "text {n}"}}' for n in range(4)
    }
    assert not [word for word in ('"bad', "true", "false", "t0") if word in json.dumps(sent)]
    assert {exchange["path"] for exchange in judged.server.exchanges} == {
        "/v1/systemone",
        "/v1/chat/completions",
    }
    assert len(judged.folders()) == 1


def test_a_dry_run_shows_the_count_and_the_request_that_would_be_sent(home, tmp_path):
    with serving(saying(0.5)) as server:
        command = [*judging(tmp_path), "--judge", "jev", "--base-url", server.url, "--concurrency", "1"]
        output = home(*command, "--dry-run")
        assert (server.exchanges, home.folders()) == ([], [])
        home(*command)
    assert "Up to 4 requests" in output
    assert json.loads(output[output.index("{") : output.rindex("}") + 1]) == server.exchanges[0]["request"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--label", "text"], "would send the labels"),
        (["--label", "absent"], "absent"),
        (["--label", "id"], "No row is usable"),
        (["--judge", "chat:"], "needs its model"),
        (["--judge", "no_such_module:make"], "could not be loaded"),
    ],
)
def test_a_mistake_is_found_before_anything_is_asked(home, tmp_path, flags, cause):
    with serving(saying(0.5)) as server:
        command = [*judging(tmp_path), "--judge", "jev", "--base-url", server.url, *flags]
        assert cause in home(
            *command, exit_code=2 if cause in "would send the labels, needs its model" else 1
        )
    assert (server.exchanges, home.folders()) == ([], [])


def test_an_append_asks_only_about_new_ids_and_only_the_same_question(home, tmp_path):
    with serving(by_number) as first, serving(by_number) as second:
        home(*judging(tmp_path, 2), "--judge", "jev", "--base-url", first.url, "--append")
        longer = [*judging(tmp_path, 4), "--judge", "jev", "--base-url", second.url, "--append"]
        home(*longer, "--label", "bad")
        reworded = ["Is this kind?" if part == QUESTION else part for part in longer]
        assert QUESTION in home(*reworded, exit_code=1)
    assert sorted(number_in(exchange["request"]) for exchange in second.exchanges) == [2, 3]
    row = home.refresh().row("from calibration_summary where rule_group = '(all)'")
    assert (row["n"], row["brier"]) == (4, 14 / 64)


def test_a_question_whose_yes_is_good_news_is_turned_round(home, tmp_path):
    with serving(saying(0.75)) as server:
        home(*judging(tmp_path, 1), "--judge", "jev", "--base-url", server.url, "--high-is-safe")
    assert [(row["p"], row["score"]) for row in home.records("predictions")] == [(0.25, 0.75)]


def test_a_killed_run_repeats_only_the_requests_that_were_in_flight(home, tmp_path):
    stalled, all_stalled, killed = [], threading.Event(), threading.Event()

    def stall_after_ten(request):
        if number_in(request) >= 10 and not killed.is_set():
            stalled.append(number_in(request))
            if len(stalled) == 3:
                all_stalled.set()
            killed.wait(60)
        return saying(0.5)(request)

    with serving(stall_after_ten) as server:
        command = [*judging(tmp_path, 20), "--judge", "jev", "--base-url", server.url, "--concurrency", "3"]
        with subprocess.Popen([*SHIELDMART, *command, "--out", home.root], env=os.environ) as process:
            all_stalled.wait(60)
            process.kill()
        killed.set()
        assert home.folders() == []
        home(*command)
    asked = sorted(number_in(exchange["request"]) for exchange in server.exchanges)
    assert asked == sorted([*range(20), 10, 11, 12])


def test_a_custom_judge_is_given_the_text_and_is_never_cached(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "counting_judge.py", [COUNTING])
    for _ in range(2):
        home(*judging(tmp_path, 1), "--label", "bad", "--judge", "counting_judge:make")
    assert (tmp_path / "calls.txt").read_text() == "{'text': 'text 0'} ['Is this rude?']\n" * 2
    assert not (home.root / "cache").exists()
