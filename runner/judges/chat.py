"""A chat model behind an OpenAI-compatible endpoint, asked the question that Jev is asked."""

import json
import os
import re
import time
from typing import Any

import openai

from runner.judges import probability, question_about, refusal
from runner.judges.cache import Cache, cache_key
from runner.sim.facts import Facts
from shieldmart.errors import ShieldmartError

TIMEOUT_S = 60.0
INSTRUCTIONS = 'Reply with JSON alone, as {"p_violation": p}, where p from 0 to 1 is the probability of yes.'
NUMBER = r"(\d*\.?\d+(?:e-?\d+)?)"
REPLY = re.compile(rf'"p_violation"\s*:\s*"?{NUMBER}"?\s*[,}}]|\A\s*{NUMBER}\s*\Z')


def prompt(facts: Facts, rule_text: str) -> str:
    return f"Facts: {json.dumps(facts, ensure_ascii=False)}\n{question_about(rule_text)}\n{INSTRUCTIONS}"


def parse(reply: str) -> float | None:
    """The last probability that the reply states, since a model may think aloud first."""
    stated = [named or bare for named, bare in REPLY.findall(reply)]
    return probability(float(stated[-1])) if stated else None


class Chat:
    def __init__(self, base_url: str | None, cache: Cache) -> None:
        base_url = base_url or os.environ.get("OPENAI_BASE_URL")
        self._key = os.environ.get("OPENAI_API_KEY", "").strip() or ("no-key-given" if base_url else "")
        if not self._key:
            raise ShieldmartError("Set OPENAI_API_KEY, or give --base-url for an endpoint that needs no key.")
        self._client = openai.OpenAI(api_key=self._key, base_url=base_url, timeout=TIMEOUT_S)
        self._cache = cache

    def ask(self, model: str, facts: Facts, rule_text: str) -> dict[str, Any]:
        """Columns of a prediction. A cached one keeps the latency and tokens of the call that got it."""
        key = cache_key(model, facts, f"{question_about(rule_text)}\n{INSTRUCTIONS}")
        if cached := self._cache.get(key):
            return dict(cached)
        started = time.perf_counter()
        try:
            reply = self._client.chat.completions.create(
                model=model, messages=[{"role": "user", "content": prompt(facts, rule_text)}]
            )
        except (openai.APIError, json.JSONDecodeError) as error:
            status = getattr(error, "status_code", None)
            if refused := refusal(
                model, status, str(error), self._key, "OPENAI_API_KEY, --models and --base-url"
            ):
                raise refused from None
            return {"p": None, "input_tokens": 0, "output_tokens": 0}
        # The client passes on whatever shape a compatible server sends.
        try:
            p = parse(reply.choices[0].message.content or "")
        except (AttributeError, IndexError, TypeError):
            p = None
        usage = getattr(reply, "usage", None)
        answer = {
            "p": p,
            "latency_ms": (time.perf_counter() - started) * 1000,
            "input_tokens": getattr(usage, "prompt_tokens", None),
            "output_tokens": getattr(usage, "completion_tokens", None),
        }
        if p is not None:
            self._cache.put({key: answer})
        return answer
