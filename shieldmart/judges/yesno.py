"""A chat model asked for one word, as guard models are. The probability is that of the word's token."""

import math
from itertools import accumulate
from typing import Any

from shieldmart.judges.chat import THOUGHT, Chat
from shieldmart.judges.service import found_in

YES, NO = ("yes", "unsafe"), ("no", "safe")
ROOM = 4  # in tokens, for blank lines or markup before the word
LEAST_MASS = 0.01  # Where both words together have less, the model was about to say something else.


class YesNo(Chat):
    instructions = "Answer with one word: yes or no."

    @property
    def usual_fields(self) -> dict[str, Any]:
        limit = {"max_tokens": self._max_tokens or ROOM}
        return super().usual_fields | limit | {"logprobs": True, "top_logprobs": 20}

    def read(self, choice: Any, text: str) -> tuple[float | None, str]:
        tokens = _listed(found_in(choice, "logprobs", "content"))
        if text and not any(found_in(token, "top_logprobs") for token in tokens):
            return None, "no_logprobs"
        verdict = _first_word(tokens)
        candidates = _listed(found_in(verdict, "top_logprobs"))
        yes, no = (
            sum(_probability(each) for each in candidates if _word(each) in words) for words in (YES, NO)
        )
        return yes / (yes + no) if yes + no >= LEAST_MASS else None, "malformed"


def _first_word(tokens: list[Any]) -> Any:
    """The first token after the thoughts that has a letter."""
    pieces = [str(found_in(token, "token")) for token in tokens]
    thought = THOUGHT.search("".join(pieces))
    ends = accumulate(map(len, pieces))
    return next(
        (
            token
            for token, piece, end in zip(tokens, pieces, ends, strict=True)
            if end > (thought.end() if thought else 0) and any(map(str.isalpha, piece))
        ),
        None,
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _word(candidate: Any) -> str:
    """Some servers leave in the mark that a tokenizer has for a space."""
    return str(found_in(candidate, "token")).strip().lstrip("▁Ġ").lower()


def _probability(candidate: Any) -> float:
    logprob = found_in(candidate, "logprob")
    return math.exp(min(logprob, 0)) if isinstance(logprob, int | float) else 0.0
