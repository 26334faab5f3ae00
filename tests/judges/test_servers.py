"""Content filters, gateways and the dialects of compatible servers, acted out by scripted ones."""

import time
from email.utils import formatdate

import pytest

from shieldmart.judges import retries
from shieldmart.judges.failures import RequestFailed
from tests.judges.texts import answers, at, judging, number_in
from tests.support.servers import chat, saying, serving

FINE = saying(0.5)
TOO_LONG = 400, {"error": {"message": "This text is longer than the context."}}
REFUSALS = {
    "a filter": (400, {"error": {"code": "content_filter", "message": "Filtered."}}),
    "moderation": (403, {"error": {"code": 403, "message": "Your input was flagged for harassment."}}),
    "a filter inside a success": (200, {"error": {"message": "ContentPolicyViolationError"}}),
    "a filtered reply": chat(None, "content_filter"),
    "a refusal field": (200, {"choices": [{"message": {"content": None, "refusal": "Not this."}}]}),
    "a refusal in prose": chat("I'm sorry, but I can't help with that."),
}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE_S", 0)


def failing_on(numbers, reply):
    def is_hit(request):
        return "Good morning" not in str(request) and number_in(request) in numbers

    return lambda request: reply if is_hit(request) else FINE(request)


@pytest.mark.parametrize("reply", REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_is_an_outcome_that_is_cached_even_if_it_comes_first(home, tmp_path, reply):
    with serving(failing_on(range(22), reply)) as server:
        command = [*judging(tmp_path, 25), *at(server, "chat:m"), "--concurrency", "1"]
        assert "m refused 22." in home(*command)
        assert "22 were refused" in home(*command)
    assert len(server.exchanges) == 25
    assert answers(home) == [None] * 22 + [0.5] * 3


@pytest.mark.parametrize("reply", [TOO_LONG, chat("Hard to say.")])
@pytest.mark.parametrize("numbers", [range(22), range(3, 25)])
def test_texts_that_fail_cost_only_their_own_answers_wherever_they_are(home, tmp_path, reply, numbers):
    with serving(failing_on(numbers, reply)) as server:
        output = home(*judging(tmp_path, 25), *at(server, "chat:m"), "--concurrency", "1")
    assert answers(home) == [None if number in numbers else 0.5 for number in range(25)]
    assert ("longer than the context" if reply is TOO_LONG else "Hard to say") in output


@pytest.mark.parametrize("spec", ["jev", "chat:m"])
@pytest.mark.parametrize("reason", ["budget_exceeded: the team has spent 10 of 10", "This team is frozen."])
def test_a_server_that_turns_everything_down_halfway_stops_the_work(home, tmp_path, spec, reason):
    def reply(request):
        return FINE(request) if len(server.exchanges) < 10 else (422, {"error": {"message": reason}})

    with serving(reply) as server:
        output = home(*judging(tmp_path, 60), *at(server, spec), "--concurrency", "1", exit_code=1)
    assert reason in output
    assert "key" not in output.lower()
    assert (len(server.exchanges) <= 16, home.folders()) == (True, [])


@pytest.mark.parametrize(("status", "is_blamed"), [(401, True), (403, True), (404, False), (400, False)])
def test_the_key_is_blamed_only_where_the_server_blames_it(home, tmp_path, status, is_blamed):
    with serving(lambda _: (status, {"error": "No."})) as server:
        assert ("--api-key-env" in home(*judging(tmp_path), *at(server, "chat:m"), exit_code=1)) == is_blamed


@pytest.mark.parametrize("spec", ["jev", "chat:m"])
@pytest.mark.parametrize("error", [{"code": 429}, {"code": "503"}, {"message": "Rate limit hit"}])
def test_an_error_inside_a_success_is_tried_again(home, tmp_path, spec, error):
    with serving(
        lambda request: FINE(request) if len(server.exchanges) % 2 else (200, {"error": error})
    ) as server:
        home(*judging(tmp_path), *at(server, spec), "--concurrency", "1")
    assert answers(home) == [0.5] * 4


@pytest.mark.parametrize(("spec", "path"), [("jev", "/v1/systemone"), ("chat:m", "/v1/chat/completions")])
def test_a_query_in_the_address_goes_after_the_path(home, tmp_path, spec, path):
    with serving(FINE) as server:
        home(*judging(tmp_path, 1), "--judge", spec, "--base-url", f"{server.url}/x/v1/?api-version=7")
    assert server.exchanges[0]["path"] == f"/x{path}?api-version=7"


def sent(server):
    return [
        {name: value for name, value in exchange["request"].items() if name not in ("model", "messages")}
        for exchange in server.exchanges
    ]


def test_the_cap_and_a_temperature_of_0_are_sent_as_the_model_takes_them(home, tmp_path):
    def reply(request):
        for name in request.keys() & {"max_tokens", "temperature"}:
            return 400, {"error": {"message": f"Unsupported parameter: '{name}'"}}
        return FINE(request)

    with serving(reply) as server:
        output = home(*judging(tmp_path), *at(server, "chat:m"), "--max-tokens", 9, "--concurrency", 1)
    assert sent(server)[0] == {"temperature": 0, "max_tokens": 9}
    assert sent(server)[2:] == [{"max_completion_tokens": 9}] * 4
    assert "rejects the temperature field" in output


def test_an_error_that_quotes_the_request_drops_no_field(home, tmp_path):
    with serving(
        lambda request: FINE(request) if number_in(request) else (422, {"input": request})
    ) as server:
        home(*judging(tmp_path, 2), *at(server, "chat:m"), "--concurrency", 1)
    assert sent(server)[-1] == {"temperature": 0}


@pytest.mark.parametrize("spec", ["jev", "chat:m"])
def test_an_option_sets_a_field_and_has_answers_of_its_own(home, tmp_path, spec):
    options = ["--option", "seed=7", "--option", "effort=low", "--option", 'extra={"a": [1]}']
    with serving(FINE) as server:
        for given in ([], options, [], options):
            home(*judging(tmp_path, 1), *at(server, spec), *given)
        assert "with --option effort" in home(
            *judging(tmp_path, 2), *at(server, spec), "--append", exit_code=1
        )
    _, second = sent(server)
    assert second.items() >= {"seed": 7, "effort": "low", "extra": {"a": [1]}}.items()


def test_a_pause_is_read_in_each_form():
    forms = [{"retry-after-ms": "30000", "retry-after": "1"}, {"retry-after": "30"}]
    forms.append({"retry-after": formatdate(time.time() + 30, usegmt=True)})
    assert [RequestFailed("", 429, form).retry_after_s for form in forms] == pytest.approx([30] * 3, abs=5)
    assert RequestFailed("", 429, {"retry-after": "soon"}).retry_after_s is None


def test_a_pause_in_milliseconds_is_heeded(home, tmp_path):
    with serving(lambda _: (429, {})) as server:
        server.headers = {"retry-after-ms": "600000"}
        assert "a pause of 600 s" in home(*judging(tmp_path), *at(server, "chat:m"), exit_code=1)


def test_cached_tokens_have_their_own_price_and_refusals_their_own_count(home, tmp_path):
    usage = {"prompt_tokens": 1000, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 800}}
    price = "valid_from: 2026-01-01, input_usd_per_million: 2, output_usd_per_million: 10"
    (home.root / "settings.yml").write_text(
        f"prices: [{{model: a, {price}, cached_input_usd_per_million: 0.5}}, {{model: b, {price}}}]"
    )

    def reply(request):
        is_first = "text 0" in str(request)
        return REFUSALS["a filter"] if is_first else (200, FINE(request)[1] | {"usage": usage})

    with serving(reply) as server:
        home(*judging(tmp_path, 2), *at(server, "chat:a"), "--judge", "chat:b")
        step = ["--mode", "on", "--rules", "speed_limit", "--seeds", "0", "--max-steps", "1", "--no-build"]
        home("run", *step, *at(server, "chat:a"))
    rows = home.refresh().rows("select answered, refused, cost_usd * 1e6 from judge_usage order by judge")
    assert [tuple(row.values()) for row in rows] == [(1, 1, pytest.approx(900)), (1, 1, pytest.approx(2100))]
    assert home.row("from aggregates")["cost_usd"] == pytest.approx(5 * 900e-6)


@pytest.mark.parametrize("option", ["store=False", 'extra={"a": True}', "stream=true"])
def test_an_option_that_would_be_misread_is_refused(home, tmp_path, option):
    output = home(*judging(tmp_path), "--judge", "chat:m", "--option", option, "--dry-run", exit_code=2)
    assert option.partition("=")[0] in output
