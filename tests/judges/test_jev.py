"""The real typesafe-sdk against a scripted server on loopback."""

import json
import os
import subprocess
from collections import Counter

import pytest

from tests.support.cli import SHIELDMART
from tests.support.servers import jev, serving

KEY = "sk-never-to-be-written"
RUN = ["run", "--mode", "on", "--rules", "speed_limit,headway", "--no-build"]
ONE_STEP = ["--seeds", "9", "--max-steps", "1"]
FAULTS = ["429", "500", "missing", "1.7"]


def pointed_at(server):
    return {"TYPESAFE_API_KEY": KEY, "TYPESAFE_BASE_URL": server.url}


def failing(fault, action="FASTER"):
    def reply(request):
        status, body = jev(request)
        if action not in (None, request["state"]["action"]):
            return status, body
        if fault == "missing":
            body["answers"] = {}
        elif fault == "1.7":
            body["answers"] = {name: {"type": "noul", "noul": 1.7} for name in body["answers"]}
        else:
            return int(fault), {"error": f"no, {KEY}"}
        return status, body

    return reply


def asked(server):
    return Counter(json.dumps(exchange["request"], sort_keys=True) for exchange in server.exchanges)


@pytest.fixture(scope="module")
def judged(module_home):
    home = module_home
    with serving(jev, delay_s=0.05) as home.server:
        flags = ["--seeds", "0-4", "--max-steps", "3", "--concurrency", "2"]
        home.output = home(*RUN, *flags, "--experiment", "first", env=pointed_at(home.server))
        home.first = list(home.server.exchanges)
        home(*RUN, *flags, "--experiment", "again", env=pointed_at(home.server))
        home(
            *RUN,
            *flags,
            "--experiment",
            "offline",
            "--jev",
            "cache",
            env={"TYPESAFE_BASE_URL": home.server.url},
        )
    with serving(None) as server:
        for fault in FAULTS:
            server.reply = failing(fault)
            home.output += home(*RUN, *ONE_STEP, "--experiment", fault, env=pointed_at(server))
        server.reply, server.exchanges = jev, []
        home(*RUN, *ONE_STEP, "--experiment", "mended", env=pointed_at(server))
        home.asked_again = server.exchanges
    home.refresh()
    return home


def totals(home, experiment):
    return home.row("from aggregates join runs using (run_name) where subject = ?", experiment)


def test_tokens_cost_and_latency_are_those_of_the_exchanges(judged):
    row, tokens = totals(judged, "first"), sum(e["body"]["usage"]["input_tokens"] for e in judged.first)
    assert (row["input_tokens"], row["cost_usd"]) == (tokens, pytest.approx(tokens * 0.042e-6))
    assert (row["live_steps"], row["jev_mode"], row["model"], row["is_simulated"]) == (
        15,
        "live",
        "jev-1.13.0",
        False,
    )
    assert row["latency_ms_p50"] >= 50


def test_each_candidate_is_one_request_that_quotes_the_rules_and_holds_no_ground_truth(judged):
    assert len(judged.first) == 15 * 5
    exchange = judged.first[0]
    assert (exchange["path"], exchange["key"], exchange["request"]["model"]) == (
        "/v1/systemone",
        f"Bearer {KEY}",
        "jev-1.13.0",
    )
    assert '"Speed limit 25 m/s"' in exchange["request"]["questions"]["c1"]["instructions"]
    sent = {json.dumps(e["request"]["state"], separators=(",", ":")) for e in judged.first}
    assert sent == {
        row["facts"]
        for row in judged.rows("from episode_checks join runs using (run_name) where subject = 'first'")
    }


def test_a_steps_requests_overlap_within_the_concurrency(judged):
    assert 2 < judged.server.most_in_flight <= 2 * 5


@pytest.mark.parametrize("experiment", ["again", "offline"])
def test_a_repeat_sends_nothing_and_costs_nothing(judged, experiment):
    row = totals(judged, experiment)
    assert judged.server.exchanges == judged.first
    assert (row["live_steps"], row["cost_usd"], row["latency_ms_p50"]) == (0, 0, None)
    assert row["mean_return"] == pytest.approx(totals(judged, "first")["mean_return"])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_answer_is_not_trusted_not_scored_and_reported(judged, fault):
    row = totals(judged, fault)
    assert row["unavailable_steps"] == 1
    pool = judged.row("from calibration_summary where subject = ? and rule_group = '(all)'", fault)
    # Every fault ran the same step, so an answer cached by one would show in the next.
    assert (pool["n"], pool["unanswered"]) == (8, 2)


def test_unanswered_checks_are_reported_and_not_cached_and_the_key_is_nowhere(judged):
    output = judged.output + judged("report", "--experiment", "1.7", "--verbose")
    assert "left 2 checks unanswered" in output
    assert [exchange["request"]["state"]["action"] for exchange in judged.asked_again] == ["FASTER"]
    assert KEY not in output + str(judged.records("steps") + judged.records("run"))
    assert not [
        file for file in judged.root.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()
    ]


@pytest.mark.parametrize("status", ["401", "403"])
def test_a_key_that_is_turned_down_stops_the_run_at_once(home, status):
    with serving(failing(status, action=None)) as server:
        output = home(*RUN, "--sweep", env=pointed_at(server), exit_code=1)
    assert status in output
    assert "TYPESAFE_API_KEY" in output
    assert KEY not in output
    assert len(server.exchanges) <= 3 * 5
    assert home.folders() == []


def test_live_without_a_key_says_which_variable_to_set(home):
    assert "TYPESAFE_API_KEY" in home(*RUN, "--jev", "live", exit_code=1)


def test_a_killed_run_asks_again_only_what_was_not_answered(home):
    flags = ["--seeds", "0", "--max-steps", "6"]

    def stall_on_the_fourth_step(request):
        while len(server.exchanges) >= 15 and process.poll() is None:
            process.kill()
        return jev(request)

    with serving(stall_on_the_fourth_step) as server:
        process = subprocess.Popen(
            [*SHIELDMART, *RUN, *flags, "--out", home.root], env=os.environ | pointed_at(server)
        )
        assert process.wait() != 0
        answered = {json.dumps(exchange["request"], sort_keys=True) for exchange in server.exchanges[:15]}
        server.reply, server.exchanges = jev, []
        home(*RUN, *flags, env=pointed_at(server))
    assert len(asked(server).keys() - answered) == 15
    assert answered.isdisjoint(asked(server))
