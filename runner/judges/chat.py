"""A chat model behind an OpenAI-compatible endpoint, asked the question that Jev is asked."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import openai

from runner.judges import Question, State, probability
from runner.judges.service import Endpoint, Reply, RequestFailed, found_in

HOSTED_URL = "https://api.openai.com/v1"
INSTRUCTIONS = 'Reply with JSON alone, as {"p_violation": p}, where p from 0 to 1 is the probability of yes.'
NUMBER = r"(\d*\.?\d+(?:[eE][-+]?\d+)?)"
REPLY = re.compile(rf'"p_violation"\s*:\s*"?{NUMBER}"?\s*[,}}]|\A\s*{NUMBER}\s*\Z')
# Some chat templates open the thought in the prompt, so a reply may hold only its end.
THOUGHT = re.compile(r"\A.*</(think|thinking|reasoning)>|<(think|thinking|reasoning)>.*\Z", re.DOTALL)
CUT_OFF = ("length", "content_filter")


def parse(reply: str) -> float | None:
    """The last probability in the final answer. One in a thought is a guess that may yet be dropped."""
    stated = [named or bare for named, bare in REPLY.findall(THOUGHT.sub("", reply))]
    return probability(float(stated[-1])) if stated else None


class Chat:
    takes_one_question = True

    def __init__(self, model: str, base_url: str | None, max_tokens: int | None = None) -> None:
        self.model = model
        self._limit = {"max_completion_tokens": max_tokens} if max_tokens else {}
        self.endpoint = Endpoint.of("OPENAI", HOSTED_URL, base_url)

    def wording(self, question: Question) -> str:
        return f"{question.text}\n{INSTRUCTIONS}"

    def request(self, state: State, questions: Sequence[Question]) -> dict[str, Any]:
        (question,) = questions
        prompt = f"Facts: {json.dumps(state, ensure_ascii=False)}\n{self.wording(question)}"
        return {"model": self.model, "messages": [{"role": "user", "content": prompt}], **self._limit}

    def connect(self, timeout_s: float) -> openai.OpenAI:
        self._client = openai.OpenAI(
            api_key=self.endpoint.key, base_url=self.endpoint.url, timeout=timeout_s, max_retries=0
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
        return Reply(
            [None if is_cut_off else parse(text)],
            found_in(body, "model"),
            found_in(body, "usage", "prompt_tokens"),
            found_in(body, "usage", "completion_tokens"),
            said="(cut off) " * is_cut_off + (text or str(body)),
        )


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(
            _text_of(found_in(part, "text")) for part in content if found_in(part, "type") == "text"
        )
    return content if isinstance(content, str) else ""
