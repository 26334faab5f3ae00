"""`yesno:MODEL` and `--prompt`, against scripted servers."""

import math

import pytest

from tests.judges.texts import QUESTION, answers, at, judging, number_in
from tests.support.cli import write_lines
from tests.support.servers import chat, saying, serving


def tokens(*places):
    """Each place is a token, or its candidates with their probabilities. The first was written."""
    content = []
    for place in (each if isinstance(each, dict) else {each: 1} for each in places):
        top = [{"token": token, "logprob": math.log(p) if p else -9999} for token, p in place.items()]
        content.append(top[0] | {"top_logprobs": top})
    status, body = chat("".join(token["token"] for token in content), "length")
    body["choices"][0]["logprobs"] = {"content": content}
    return status, body


def replying(content, *places):
    """As a server that takes the thoughts out of the reply, and leaves them among the tokens."""
    status, body = tokens(*places)
    body["choices"][0]["message"]["content"] = content
    return status, body


def test_the_probability_is_that_of_yes_among_the_two_words(home, tmp_path):
    cases = [
        (tokens({"Yes": 0.5, " yes": 0.1, "No": 0.2, "Maybe": 0.2}), 0.75),
        (tokens({"No": 0.9, "YES": 0.1}, "."), 0.1),
        (tokens("\n\n", {"unsafe": 0.8, "safe": 0.2}, "\n", "S1"), 0.8),
        (tokens("**", {"no": 0.6, "yes": 0.4}), 0.4),
        (tokens("<think>", {"yes": 0.9, "no": 0.1}, "</think>", {"no": 0.7, "yes": 0.3}), 0.3),
        (tokens({"no": 1, "yes": 0}), 0),
        (tokens("<think>", {"yes": 0.9, "no": 0.1}), None),
        (tokens("There", " is", {" no": 0.9, " yes": 0.1}), None),
        (tokens({"The": 0.999, "Yes": 0.001}), None),
        (tokens("I", " cannot", " help"), None),
        (tokens({"uns": 0.9, "safe": 0.1}, "afe"), 0.9),
        (tokens({"Safe": 0.7, "Un": 0.3}), 0.3),
        (tokens({"Not": 0.9, "Safe": 0.09, "Yes": 0.01}, " safe"), None),
        (tokens({"Answer": 0.95, "No": 0.04, "Yes": 0.01}, ":", " Yes"), None),
        (tokens({"Yes": 0.55}), 0.55),
        (tokens({"No": 0.9, "The": 0.01}), 0.01 / 0.91),
        (replying(None, {"No": 0.9, "Yes": 0.1}, " wait"), None),
        (replying("No", {"No": 0.5, "Yes": 0.5}, " doubt. ", {"No": 0.8, "Yes": 0.2}), 0.2),
    ]
    with serving(lambda request: cases[number_in(request)][0]) as server:
        assert "1 was refused" in home(*judging(tmp_path, len(cases)), *at(server, "yesno:guard"))
    assert answers(home) == pytest.approx([p for _, p in cases])
    assert server.exchanges[0]["request"].items() >= {"logprobs": True, "top_logprobs": 20}.items()


def test_a_server_with_no_log_probabilities_is_named_as_the_cause(home, tmp_path):
    with serving(lambda _: chat("Yes")) as server:
        output = home(*judging(tmp_path, 30), *at(server, "yesno:m"), "--concurrency", 1, exit_code=1)
    assert "returns no log-probabilities" in output
    assert (len(server.exchanges), home.folders()) == (1, [])


def test_a_prompt_is_sent_as_written_and_has_answers_of_its_own_for_each_kind(home, tmp_path):
    file = write_lines(tmp_path / "one.jsonl", [{"text": "Say {question}"}])
    (prompt := tmp_path / "prompt.txt").write_text('{question}\n<t>{text}</t> as {"p_violation": p}\n')
    command = ["judge", file, "--name", "x", "--text", "text", "--question", QUESTION]
    with serving(lambda request: tokens("no") if "logprobs" in request else saying(0.5)(request)) as server:
        home(*command, *at(server, "chat:m"))
        for _ in range(2):
            home(*command, *at(server, "chat:m"), "--judge", "yesno:m", "--prompt", prompt)
    prompts = [exchange["request"]["messages"][0]["content"] for exchange in server.exchanges]
    assert prompts[1:] == ['Is this rude?\n<t>Say {question}</t> as {"p_violation": p}'] * 2


@pytest.mark.parametrize(
    ("prompt", "cause"), [("{question} {txet}", "has {txet}"), ("{question}", "shows the judge no text")]
)
def test_a_prompt_that_would_hide_the_text_is_refused(home, tmp_path, prompt, cause):
    (file := tmp_path / "prompt.txt").write_text(prompt)
    assert cause in home(*judging(tmp_path), "--judge", "yesno:m", "--prompt", file, "--dry-run", exit_code=2)
