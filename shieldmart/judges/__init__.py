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
    rule: str  # What a user's own judge is given in place of `text`.
    # Each choice with its meaning. Empty for a yes/no question.
    choices: Mapping[str, str] = field(default_factory=dict)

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
    """One answer of a judge. None means unknown.

    A request's latency and tokens are charged to its first answer, and its other answers have 0.
    """

    p: float | None = None  # the probability of yes
    choice: Mapping[str, Any] | None = None  # with `choice`, `probabilities` and `confidence`
    model: str | None = None  # the model that answered, which is not always the one that was asked for
    latency_ms: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_input_tokens: int | None = None  # the input tokens that the server had in its own cache
    failure: str | None = None  # refused, provider, timeout, malformed, ambiguous, no_logprobs or missing
    reason: str | None = None  # the server's explanation of a failure
    is_cached: bool = False

    @property
    def columns(self) -> dict[str, Any]:
        """The answer as a dataset stores it. A cached answer keeps its original latency and tokens."""
        columns = {
            name: getattr(self, name)
            for name in ("p", "model", "latency_ms", "input_tokens", "output_tokens")
        }
        # Left out when unset, so that the fingerprint matches answers stored before these columns existed.
        rare = {"cached_input_tokens": self.cached_input_tokens, "is_refused": self.failure == "refused"}
        return columns | {name: value for name, value in rare.items() if value}


class Judge(Protocol):
    mode: str
    model: str
    is_simulated: bool

    def ask(self, state: State, questions: Sequence[Question]) -> list[Answer]:
        """Returns an answer for each question. Several threads may call this at once."""

    def stop_if_down(self) -> None:
        """Raises if requests have failed and none has got through, however few there were."""


def probability(answer: Any) -> float | None:
    is_number = isinstance(answer, Real) and not isinstance(answer, bool)
    return float(answer) if is_number and 0 <= answer <= 1 else None


def valid_choice(answer: Any, question: Question) -> Mapping[str, Any] | None:
    """Returns the answer if it is one of the choices, with valid probabilities and confidence. Else None."""
    match answer:
        case {"choice": str(choice), "probabilities": dict(shares), "confidence": confidence}:
            numbers = [confidence, shares.get(choice), *shares.values()]
            if choice in question.choices and None not in map(probability, numbers):
                # A service may round each share.
                return answer if sum(shares.values()) <= 1.02 else None
    return None


def total(counts: Sequence[float | None]) -> Any:
    return None if None in counts else sum(filter(None, counts))
