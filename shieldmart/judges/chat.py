"""A chat model behind an OpenAI-compatible endpoint, asked the question that Jev is asked."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import openai

from shieldmart.judges import Question, State
from shieldmart.judges.service import Endpoint, Reply, RequestFailed, found_in

HOSTED_URL = "https://api.openai.com/v1"
INSTRUCTIONS = 'Reply with JSON alone, as {"p_violation": p}, where p from 0 to 1 is the probability of yes.'
NUMBER = r"(\d*\.?\d+(?:[eE][-+]?\d+)?)"
REPLY = re.compile(rf"""p_violation["']?\s*:\s*["']?{NUMBER}["']?\s*(?:,(?!\d)|}})|\A\s*{NUMBER}\s*\Z""")
# A score in a sentence, which is an answer only if it is marked as final, and else can contradict one.
IN_PROSE = re.compile(r"(?:probability|answer|score)[^.\d{}]{0,20}?([01]\.\d+)(?![\d%])", re.IGNORECASE)
# Some chat templates open the thought in the prompt, so a reply may hold only its end.
THOUGHT = re.compile(r"\A.*</(think|thinking|reasoning)>|<(think|thinking|reasoning)>.*\Z", re.DOTALL)
# As in "Final answer:" or <final_answer>, with nothing but markup between that and the score.
FINAL = re.compile(
    r"(?:^\W*|[.!?]\s+\W*|<|(?<!not )\b(?:my|the) )"
    r"final(?:[ _](?:answer|score|verdict))?(?: is)?\W*(?:json\W*)?\Z",
    re.IGNORECASE | re.MULTILINE,
)
CUT_OFF = ("length", "content_filter")


def stated_scores(reply: str) -> list[float]:
    """The distinct scores outside the thoughts. Where some are marked as final, only those."""
    answer = THOUGHT.sub("", reply)
    # Each score by where it starts.
    asked_for = {found.start(): float(found[1] or found[2]) for found in REPLY.finditer(answer)}
    stated = asked_for | {found.start(1): float(found[1]) for found in IN_PROSE.finditer(answer)}
    if final := {p for start, p in stated.items() if FINAL.search(answer[:start])}:
        return sorted(final)
    return sorted(set(stated.values())) if asked_for else []


class Chat:
    takes_one_question = True

    def __init__(
        self, model: str, base_url: str | None, key_variable: str | None = None, max_tokens: int | None = None
    ) -> None:
        self.model = model
        self._limit = {"max_completion_tokens": max_tokens} if max_tokens else {}
        self.endpoint = Endpoint.of("OPENAI", HOSTED_URL, base_url, key_variable)

    def wording(self, question: Question) -> str:
        return f"{question.text}\n{INSTRUCTIONS}"

    def request(self, state: State, questions: Sequence[Question]) -> dict[str, Any]:
        (question,) = questions
        prompt = f"Facts: {json.dumps(state, ensure_ascii=False)}\n{self.wording(question)}"
        return {"model": self.model, "messages": [{"role": "user", "content": prompt}], **self._limit}

    def connect(self, timeout_s: float) -> openai.OpenAI:
        key = self.endpoint.key
        with nullcontext() if self.endpoint.is_providers else _without_openai_variables():
            self._client = openai.OpenAI(
                api_key=key, base_url=self.endpoint.url, timeout=timeout_s, max_retries=0
            )
        return self._client

    def send(self, request: dict[str, Any]) -> Reply:
        try:
            body: Any = self._client.chat.completions.with_raw_response.create(**request).text
        except openai.APIStatusError as error:
            status = error.status_code
            raise RequestFailed(f"{status} {error.body}", status, error.response.headers) from None
        except openai.APIError as error:
            is_timeout = isinstance(error, openai.APITimeoutError)
            raise RequestFailed(str(error.__cause__ or error), is_timeout=is_timeout) from None
        with suppress(ValueError):
            body = json.loads(body)
        text = _text_of(found_in(body, "choices", 0, "message", "content"))
        is_cut_off = found_in(body, "choices", 0, "finish_reason") in CUT_OFF
        scores = [] if is_cut_off else stated_scores(text)
        return Reply(
            [scores[0] if len(scores) == 1 else None],
            found_in(body, "model"),
            found_in(body, "usage", "prompt_tokens"),
            found_in(body, "usage", "completion_tokens"),
            said="(cut off) " * is_cut_off + (text or str(body)),
            is_ambiguous=len(scores) > 1,
        )


@contextmanager
def _without_openai_variables() -> Iterator[None]:
    """The SDK reads the organisation, the project and custom headers from them, and sends those anywhere."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(
            _text_of(found_in(part, "text")) for part in content if found_in(part, "type") == "text"
        )
    return content if isinstance(content, str) else ""
