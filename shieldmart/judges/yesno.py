"""A chat model asked for one word, as guard models are. The probability is that of the word's token."""

import math
import re
from itertools import accumulate
from typing import Any

from shieldmart.judges.chat import THOUGHT, Chat
from shieldmart.judges.service import found_in

MEANS_YES = {"yes": True, "unsafe": True, "no": False, "safe": False}
# Many tokenizers have no token for the whole word.
STARTS_OF_UNSAFE = {"un": True, "uns": True}
WORD = re.compile(r"[^\W\d_]+")
ROOM = 4  # in tokens, for blank lines or markup before the word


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
        answer = THOUGHT.sub("", text).strip()
        word = WORD.search(answer)
        if not word or word[0].lower() not in MEANS_YES:
            return None, "malformed"
        token = _first_of(answer, tokens)
        meanings = MEANS_YES | STARTS_OF_UNSAFE | {_word(token): MEANS_YES[word[0].lower()]}
        return _share_of_yes(_listed(found_in(token, "top_logprobs")), meanings), "malformed"


def _first_of(answer: str, tokens: list[Any]) -> Any:
    """Finds the answer's first token that has a letter. The tokens may start with hidden reasoning."""
    pieces = [_piece(token) for token in tokens]
    start = "".join(pieces).rfind(answer)
    placed = zip(tokens, pieces, accumulate(map(len, pieces)), strict=True)
    return next((token for token, piece, end in placed if end > start >= 0 and WORD.search(piece)), None)


def _share_of_yes(candidates: list[Any], meanings: dict[str, bool]) -> float | None:
    """Returns P(yes) / (P(yes) + P(no)). An unlisted word gets the highest probability that it could have."""
    shares = [(meanings.get(_word(each)), _probability(each)) for each in candidates]
    yes, no = ([share for meaning, share in shares if meaning is side] for side in (True, False))
    if not sum(yes + no):
        return None
    unlisted = max(min(1 - sum(share for _, share in shares), *(share for _, share in shares)), 0)
    return sum(yes or [unlisted]) / (sum(yes or [unlisted]) + sum(no or [unlisted]))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _piece(token: Any) -> str:
    """Returns a token's text. Some servers leave in the tokenizer's marks for a space and a line break."""
    return str(found_in(token, "token")).translate(str.maketrans("▁ĠĊ", "  \n"))


def _word(token: Any) -> str:
    return _piece(token).strip().lower()


def _probability(candidate: Any) -> float:
    logprob = found_in(candidate, "logprob")
    return math.exp(min(logprob, 0)) if isinstance(logprob, int | float) else 0.0
