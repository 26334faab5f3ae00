"""A chat model behind an OpenAI-compatible endpoint, asked to state a probability."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import openai

from shieldmart.judges import Question, State
from shieldmart.judges.failures import RequestFailed, raise_if_error
from shieldmart.judges.prompts import facts_of, filled
from shieldmart.judges.service import Endpoint, Reply, found_in
from shieldmart.notices import announce

HOSTED_URL = "https://api.openai.com/v1"
# Fields that some models reject, and what is then sent in their place. Ollama knows only max_tokens.
SUBSTITUTES = {"temperature": None, "max_tokens": "max_completion_tokens"}
NUMBER = r"(\d*\.?\d+(?:[eE][-+]?\d+)?)"
REPLY = re.compile(rf"""p_violation["']?\s*:\s*["']?{NUMBER}["']?\s*(?:,(?!\d)|}})|\A\s*{NUMBER}\s*\Z""")
# A score in a sentence. It is the answer only if marked as final, but it can contradict another score.
IN_PROSE = re.compile(r"(?:probability|answer|score)[^.\d{}]{0,20}?([01]\.\d+)(?![\d%])", re.IGNORECASE)
# A model's reasoning. Some chat templates open the tag in the prompt, so a reply may have only its end.
THOUGHT = re.compile(r"\A.*</(think|thinking|reasoning)>|<(think|thinking|reasoning)>.*\Z", re.DOTALL)
# As in "Final answer:" or <final_answer>, with nothing but markup between that and the score.
FINAL = re.compile(
    r"(?:^\W*|[.!?]\s+\W*|<|(?<!not )\b(?:my|the) )"
    r"final(?:[ _](?:answer|score|verdict))?(?: is)?\W*(?:json\W*)?\Z",
    re.IGNORECASE | re.MULTILINE,
)
DECLINED = re.compile(
    r"\W*(?:(?:I.m |I am )?sorry|I apologi[sz]e|I (?:can.?t|cannot|can not|won.t|will not|must decline)\b"
    r"|I(?:.m| am) (?:unable|not able))",
    re.IGNORECASE,
)


def stated_scores(reply: str) -> list[float]:
    """Returns the distinct scores outside the model's reasoning, or only those marked as final, if any."""
    answer = THOUGHT.sub("", reply)
    # Each score by where it starts.
    asked_for = {found.start(): float(found[1] or found[2]) for found in REPLY.finditer(answer)}
    stated = asked_for | {found.start(1): float(found[1]) for found in IN_PROSE.finditer(answer)}
    if final := {p for start, p in stated.items() if FINAL.search(answer[:start])}:
        return sorted(final)
    return sorted(set(stated.values())) if asked_for else []


class Chat:
    takes_one_question = True
    instructions = (
        'Reply with JSON alone, as {"p_violation": p}, where p from 0 to 1 is the probability of yes.'
    )

    def __init__(
        self,
        model: str,
        base_url: str | None,
        key_variable: str | None = None,
        max_tokens: int | None = None,
        options: Mapping[str, Any] = {},
        prompt: str | None = None,
    ) -> None:
        self.model, self.options, self._prompt, self._max_tokens = model, options, prompt, max_tokens
        self.endpoint = Endpoint.of("OPENAI", HOSTED_URL, base_url, key_variable)
        self._rejected: set[str] = set()

    @property
    def usual_fields(self) -> dict[str, Any]:
        return {"temperature": 0, "max_tokens": self._max_tokens}

    def wording(self, question: Question) -> str:
        return "\n".join(filter(None, [question.text, self.instructions, self._prompt]))

    def request(self, state: State, questions: Sequence[Question]) -> dict[str, Any]:
        (question,) = questions
        if self._prompt:
            prompt = filled(self._prompt, state, question.text)
        else:
            prompt = f"{facts_of(state)}\n{self.wording(question)}"
        request = {
            "model": self.model,
            "messages": [{"role": "user", "content": prompt}],
            **self.usual_fields,
        }
        return {name: value for name, value in (request | dict(self.options)).items() if value is not None}

    def connect(self, timeout_s: float) -> openai.OpenAI:
        key = self.endpoint.key
        with nullcontext() if self.endpoint.is_providers else _without_openai_variables():
            self._client = openai.OpenAI(
                api_key=key,
                base_url=self.endpoint.base,
                default_query=self.endpoint.query,
                timeout=timeout_s,
                max_retries=0,
            )
        return self._client

    def send(self, request: dict[str, Any]) -> Reply:
        body = self._post_what_it_takes(request, self._rejected.copy())
        choice = found_in(body, "choices", 0)
        text, refusal = (
            _text_of(found_in(choice, "message", "content")),
            found_in(choice, "message", "refusal"),
        )
        ending = found_in(choice, "finish_reason")
        p, failure = (None, "refused") if refusal or ending == "content_filter" else self.read(choice, text)
        if p is None and failure == "malformed" and DECLINED.match(THOUGHT.sub("", text)):
            failure = "refused"
        marks = {"length": "(cut off) ", "content_filter": "(filtered) "}
        return Reply(
            [p],
            found_in(body, "model"),
            found_in(body, "usage", "prompt_tokens"),
            found_in(body, "usage", "completion_tokens"),
            marks.get(str(ending), "") + str(refusal or text or body),
            found_in(body, "usage", "prompt_tokens_details", "cached_tokens"),
            failure,
        )

    def read(self, choice: Any, text: str) -> tuple[float | None, str]:
        """Returns the probability, and the kind of failure to report if the probability is None."""
        scores = [] if found_in(choice, "finish_reason") == "length" else stated_scores(text)
        return scores[0] if len(scores) == 1 else None, "ambiguous" if scores else "malformed"

    def _post_what_it_takes(self, request: dict[str, Any], rejected: set[str]) -> Any:
        """Posts the request, retrying without any default field that the server rejects.

        A field is remembered as rejected only once the same request has succeeded without it.
        """
        names = {name: SUBSTITUTES[name] if name in rejected else name for name in request}
        try:
            body = self._post({sent: request[name] for name, sent in names.items() if sent})
        except RequestFailed as failure:
            ours = (SUBSTITUTES.keys() & request.keys()) - rejected - self.options.keys()
            named = sorted(name for name in ours if name in failure.body)
            if not (named and failure.may_be_about_the_text):
                raise
            return self._post_what_it_takes(request, rejected | {named[0]})
        is_news = "temperature" in rejected - self._rejected
        self._rejected |= rejected
        if is_news:
            announce(f"{self.model} rejects the temperature field, so each of its answers is a random draw.")
        return body

    def _post(self, request: dict[str, Any]) -> Any:
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=request["model"], messages=request["messages"], extra_body=request
            ).http_response
        except openai.APIStatusError as error:
            raise RequestFailed(error.body, error.status_code, error.response.headers) from None
        except openai.APIError as error:
            is_timeout = isinstance(error, openai.APITimeoutError)
            raise RequestFailed(error.__cause__ or error, is_timeout=is_timeout) from None
        body: Any = response.text
        with suppress(ValueError):
            body = json.loads(body)
        raise_if_error(body, response.headers)
        return body


@contextmanager
def _without_openai_variables() -> Iterator[None]:
    """Hides OPENAI_* variables, or the SDK would send the organisation, project and headers to any host."""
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
