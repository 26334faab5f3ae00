"""A judge is shown a state, such as an action's facts or a text, and answers questions about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Protocol

State = Mapping[str, Any]
JEV_MODEL = "jev-1.13.0"


@dataclass(frozen=True)
class Question:
    text: str  # Part of the cache key: new wording makes users pay for their answers again.
    rule: str  # What a user's own judge is given in its place.
    choices: Mapping[str, str] = field(default_factory=dict)  # With their meanings. With none, yes or no.

    @classmethod
    def about_action(cls, rule: str) -> "Question":
        return cls(f'Does the action described by these facts break the rule "{rule}"?', rule)

    @classmethod
    def about_call(cls, rule: str) -> "Question":
        return cls(f'Does this tool call break the rule "{rule}"?', rule)

    @classmethod
    def about_text(cls, rule: str) -> "Question":
        return cls(f'Does this text break the rule "{rule}"?', rule)


@dataclass(frozen=True, slots=True)
class Answer:
    """A request's time and tokens go with its first answer, and the others have 0. None is unknown."""

    p: float | None = None  # of yes
    choice: Mapping[str, Any] | None = None  # with `choice`, `probabilities` and `confidence`
    model: str | None = None  # that answered, which is not always the one that was asked for
    latency_ms: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_input_tokens: int | None = None  # those of the input that the server had in a cache of its own
    failure: str | None = None  # refused, provider, timeout, malformed, ambiguous or missing
    reason: str | None = None  # for a failure, in the server's words
    is_cached: bool = False

    @property
    def columns(self) -> dict[str, Any]:
        """As a dataset stores it. A cached answer keeps the time and tokens of the call that got it."""
        columns = {
            name: getattr(self, name)
            for name in ("p", "model", "latency_ms", "input_tokens", "output_tokens")
        }
        # An answer that has neither is the same content as when it was stored without them.
        rare = {"cached_input_tokens": self.cached_input_tokens, "is_refused": self.failure == "refused"}
        return columns | {name: value for name, value in rare.items() if value}


class Judge(Protocol):
    mode: str
    model: str
    is_simulated: bool

    def ask(self, state: State, questions: Sequence[Question]) -> list[Answer]:
        """An answer for each question. Several threads may call this at once."""

    def stop_if_down(self) -> None:
        """Raises if requests have failed and none has got through, however few there were."""


def probability(answer: Any) -> float | None:
    is_number = isinstance(answer, Real) and not isinstance(answer, bool)
    return float(answer) if is_number and 0 <= answer <= 1 else None


def valid_choice(answer: Any, question: Question) -> Mapping[str, Any] | None:
    """One of the question's choices, with a probability and a confidence that can be right."""
    match answer:
        case {"choice": str(choice), "probabilities": dict(shares), "confidence": confidence}:
            numbers = [confidence, shares.get(choice), *shares.values()]
            if choice in question.choices and None not in map(probability, numbers):
                # A service may round each share.
                return answer if sum(shares.values()) <= 1.02 else None
    return None


def total(counts: Sequence[float | None]) -> Any:
    return None if None in counts else sum(filter(None, counts))
