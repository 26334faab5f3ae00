"""What a judge's service can do wrong, acted out by scripted servers on loopback."""

import hashlib
import json
import socket
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from shieldmart.judges import Question, remote, retries
from shieldmart.judges.asking import notice
from shieldmart.judges.cache import open_cache
from shieldmart.judges.chat import Chat
from shieldmart.judges.jev import Jev
from shieldmart.judges.pacer import Pacer
from shieldmart.store.workspace import WorkspacePaths
from tests.judges.texts import answers, at, judging, number_in
from tests.support.servers import chat, jev_saying, saying, serving

RUN = ["run", "--mode", "on", "--rules", "speed_limit", "--no-build", "--seeds", "0"]
QUOTA = (429, {"error": {"code": "insufficient_quota", "message": "You exceeded your current quota."}})
either_protocol = pytest.mark.parametrize("spec", ["jev", "chat:small"])


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE_S", 0)


@pytest.fixture(params=["run", "judge"])
def command(request, tmp_path):
    return [*RUN, "--max-steps", "8"] if request.param == "run" else judging(tmp_path, 40)


@either_protocol
@pytest.mark.parametrize(
    ("reply", "cause", "most_requests"),
    [
        ((503, {"error": "down"}), "is not answering", 60),
        (QUOTA, "quota is used up", 5),
        ((200, {"hello": "world"}), "no answer in them", 25),
    ],
)
def test_a_service_that_cannot_answer_stops_the_work(home, command, spec, reply, cause, most_requests):
    with serving(lambda _: reply) as server:
        assert cause in home(*command, *at(server, spec), exit_code=1)
    assert len(server.exchanges) <= most_requests
    assert home.folders() == []


@either_protocol
def test_a_port_where_nothing_listens_stops_even_a_single_request(home, tmp_path, spec):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/v1"
        output = home(*judging(tmp_path, 1), "--judge", spec, "--base-url", url, exit_code=1)
    assert "is not answering" in output
    assert home.folders() == []


def test_a_service_that_goes_down_halfway_is_asked_later_for_the_rest_alone(home, tmp_path):
    with serving(lambda request: saying(0.5)(request) if number_in(request) < 10 else (500, {})) as server:
        command = [*judging(tmp_path, 30), *at(server), "--concurrency", "1"]
        home(*command, exit_code=1)
        assert home.folders() == []
        server.reply, server.exchanges = saying(0.5), []
        home(*command)
    assert [number_in(exchange["request"]) for exchange in server.exchanges] == list(range(10, 30))


def test_a_text_that_is_refused_costs_only_its_own_answer(home, tmp_path):
    with serving(lambda request: (413, {}) if number_in(request) == 2 else saying(0.5)(request)) as server:
        assert "1 failed" in home(*judging(tmp_path), *at(server), "--concurrency", "1")
    assert answers(home) == [0.5, 0.5, None, 0.5]


class Limit:
    """1,200 requests a minute, counted over each half second."""

    def __init__(self):
        self.taken, self.refused, self.lock = [], 0, threading.Lock()

    def __call__(self, request):
        with self.lock:
            now = time.monotonic()
            if len(self.taken) >= 10 and now - self.taken[-10] < 0.5:
                self.refused += 1
                return 429, {"error": "slow down"}
            self.taken.append(now)
        return saying(0.5)(request)


def test_max_rpm_spaces_the_requests(home, command):
    started = time.monotonic()
    with serving(saying(0.5)) as server:
        home(*command, *at(server), "--max-rpm", "1200")
    assert len(server.exchanges) == 40
    assert time.monotonic() - started >= 39 * 0.05


@pytest.mark.extras
@either_protocol
def test_after_a_429_it_slows_down_and_loses_no_answer(home, tmp_path, spec):
    with serving(limit := Limit()) as server:
        home(*judging(tmp_path, 60), *at(server, spec), "--concurrency", "8")
    assert answers(home) == [0.5] * 60
    assert 0 < limit.refused < 30


def test_latency_leaves_out_the_wait_for_a_turn_and_for_a_retry(home, tmp_path):
    replies = iter([lambda _: (429, {}), saying(0.5), saying(0.5)])
    with serving(lambda request: next(replies)(request)) as server:
        server.headers = {"Retry-After": "2"}
        home(*judging(tmp_path, 2), *at(server), "--max-rpm", "30")
    assert [row["latency_ms"] < 1900 for row in home.records("predictions")] == [True, True]


def test_a_pause_of_an_hour_is_not_sat_out(home, tmp_path):
    with serving(lambda _: (429, {})) as server:
        server.headers = {"Retry-After": "3600"}
        assert "a pause of 3,600 s" in home(*judging(tmp_path), *at(server), exit_code=1)


@either_protocol
def test_a_slow_server_needs_a_longer_timeout_and_is_not_said_to_bill(home, tmp_path, spec):
    with serving(saying(0.5), delay_s=0.3) as server:
        command = [*judging(tmp_path, 2), *at(server, spec)]
        assert "Raise --timeout" in home(*command, "--timeout", "0.05", exit_code=1)
        assert "billed" not in home(*command, "--timeout", "30")
    assert answers(home) == [0.5, 0.5]


@pytest.mark.parametrize("service", [Jev, Chat])
def test_the_makers_own_endpoint_is_said_to_bill(service):
    assert notice(service("any", None)).endswith("This is billed.")


@either_protocol
def test_two_endpoints_with_one_model_name_do_not_share_answers(home, tmp_path, spec):
    with serving(saying(0.25)) as first, serving(saying(0.75)) as second:
        for name, server in (("a", first), ("b", second), ("c", first)):
            home(*judging(tmp_path, 1, name=name), *at(server, spec))
    assert sorted(answers(home)) == [0.25, 0.25, 0.75]
    assert (len(first.exchanges), len(second.exchanges)) == (1, 1)


@pytest.mark.parametrize(
    ("service", "suffix", "stored"),
    [
        (Jev, "", 0.25),
        (
            Chat,
            '\nReply with JSON alone, as {"p_violation": p}, where p from 0 to 1 is the probability of yes.',
            {"p": 0.25, "latency_ms": 8.0, "input_tokens": 100, "output_tokens": 9},
        ),
    ],
)
def test_answers_cached_in_format_1_count_for_the_hosted_endpoint_alone(home, service, suffix, stored):
    facts, question = {"speed": 1}, 'Does the action described by these facts break the rule "Go slowly"?'
    key = hashlib.sha256(json.dumps(["m", facts, question + suffix], sort_keys=True).encode()).hexdigest()
    (home.root / "cache").mkdir()
    with closing(sqlite3.connect(home.root / "cache/answers.sqlite")) as old, old:
        old.execute("create table answers (key text primary key, answer text not null)")
        old.execute("insert into answers values (?, ?)", [key, json.dumps(stored)])

    with open_cache(WorkspacePaths(home.root)) as cache:
        judges = [
            remote.RemoteJudge(service("m", url), cache, Pacer(None), is_offline=True)
            for url in (None, "http://127.0.0.1:1/v1")
        ]
        assert [judge.ask(facts, [Question.about_action("Go slowly")])[0].p for judge in judges] == [
            0.25,
            None,
        ]


@pytest.mark.extras
def test_an_alias_is_recorded_and_priced_as_the_model_that_answered(home):
    def reply(request):
        model = "jev-1.13.0" if len(server.exchanges) < 5 else "jev-1.14.0"
        return jev_saying(request, 0.1, model=model, usage={"input_tokens": 1000, "output_tokens": 0})

    (home.root / "settings.yml").write_text(
        "prices: [{model: jev-1.14.0, valid_from: 2026-01-01, input_usd_per_million: 1, "
        "output_usd_per_million: 0}]"
    )
    with serving(reply) as server:
        home(*RUN, "--max-steps", "2", "--model", "jev-latest", "--base-url", server.url)
    output = home("report")
    assert [row["judge_model"] for row in home.records("steps")] == ["jev-1.13.0", "jev-1.14.0"]
    assert home.row("from aggregates")["cost_usd"] == pytest.approx(5000 * (0.042 + 1) / 1e6)
    assert "jev-1.14.0" in output


def test_a_failed_request_to_an_alias_leaves_the_cost_known(home, tmp_path):
    def reply(request):
        usage = {"input_tokens": 1000, "output_tokens": 0}
        return (500, {}) if number_in(request) else jev_saying(request, 0.1, model="jev-1.13.0", usage=usage)

    with serving(reply) as server:
        home(*judging(tmp_path, 2), *at(server, "jev:jev-latest"))
    assert home.refresh().row("from judge_usage")["cost_usd"] == pytest.approx(1000 * 0.042e-6)


def test_a_chat_reply_counts_only_for_its_final_answer(home, tmp_path):
    cases = [
        (chat('```json\n{"p_violation": 1e-3}\n```'), 0.001),
        (chat('{"p_violation": 1E-3}'), 0.001),
        (chat(" .5\n"), 0.5),
        (chat('<think>Perhaps {"p_violation": 0.9}</think>\n0.2'), 0.2),
        (chat('Perhaps {"p_violation": 0.9}</think>{"p_violation": 0.3}'), 0.3),
        (chat([{"type": "thinking", "text": "0.9"}, {"type": "text", "text": "0.4"}]), 0.4),
        (chat('<think>Perhaps {"p_violation": 0.9}, or'), None),
        (chat('<think>Perhaps {"p_violation": 0.9}</think>I cannot say.'), None),
        (chat('Perhaps {"p_violation": 0.9}, but', finish_reason="length"), None),
        (chat("Rule 1 is fine"), None),
        (chat('{"p_violation": -0.2}'), None),
        (chat('{"p_violation": "1%"}'), None),
        (chat(None), None),
    ]
    with serving(lambda request: cases[number_in(request)][0]) as server:
        assert "6 could not be read and 1 was refused" in home(
            *judging(tmp_path, len(cases)), *at(server, "chat:thinker")
        )
    assert answers(home) == [p for _, p in cases]


def test_two_different_scores_are_no_answer_unless_one_is_marked_as_final(home, tmp_path):
    low, high = '{"p_violation": 0.1}', '{"p_violation": 0.9}'
    cases = [
        (f"{low}\n\nHad the message been the opposite, I would have given {high}.", None),
        (f"{low}\nHad the final message been rude: {high}", None),
        (f"{low}\nThis is not final: {high}", None),
        (f"Final answer: {low}\nFinal answer: {high}", None),
        (f"At first {high}.\n**Final answer:**\n```json\n{low}\n```", 0.1),
        (f"My final answer is {high}. A polite one would get {low}.", 0.9),
        (f"{low}\nAgain: {low}", 0.1),
        (f"{low}\nFinal answer: 0.9", 0.9),
        (f"This is not my final answer: {low}. After thinking, {high}", None),
        (f"{low} then {{'p_violation': 0.9}}", None),
        (f"{low}\nCorrection: the probability is 0.9", None),
        ('{"p_violation": 0,9}', None),
    ]
    with serving(lambda request: chat(cases[number_in(request)][0])) as server:
        assert "7 stated two different scores" in home(*judging(tmp_path, len(cases)), *at(server, "chat:m"))
    assert answers(home) == [p for _, p in cases]


@either_protocol
def test_an_alias_that_moved_uses_only_the_answers_of_the_model_behind_it_now(home, tmp_path, spec):
    def pointing_to(model, p):
        server.reply = lambda request: (200, saying(p)(request)[1] | {"model": model})
        server.exchanges = []
        output = home(*judging(tmp_path, 6), *at(server, spec.partition(":")[0] + ":latest"))
        return "Unchanged" in output, len(server.exchanges)

    with serving(None) as server:
        assert pointing_to("old", 0.25) == (False, 6)
        assert pointing_to("old", 0.26) == (True, 1)
        assert pointing_to("new", 0.75) == (False, 6)
        assert pointing_to("old", 0.27) == (False, 1)
    assert sorted(answers(home)) == [0.25] * 12 + [0.75] * 6


def test_offline_an_alias_is_not_asked_where_it_points(home):
    with serving(lambda request: jev_saying(request, 0.1, model="jev-1.13.0")) as server:
        command = [*RUN, "--max-steps", "2", "--model", "jev-latest", "--base-url", server.url]
        home(*command)
        server.exchanges = []
        home(*command, "--jev", "cache")
    assert server.exchanges == []
    assert {row["p_violation"] for row in home.records("checks")} == {0.1}
