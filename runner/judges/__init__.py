"""A judge gives, for a candidate's facts, the probability that each rule is broken."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import Protocol

from runner.sim.facts import Facts
from runner.sim.rules import Rule
from shieldmart.errors import ShieldmartError


@dataclass(frozen=True)
class Usage:
    """What a step was billed. None is unknown; the warehouse prices tokens that have no cost."""

    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None

    @classmethod
    def total(cls, parts: Sequence["Usage"]) -> "Usage":
        return cls(
            *(None if None in counts else sum(counts) for counts in zip(*map(astuple, parts), strict=True))
        )


FREE = Usage(0, 0, 0.0)


@dataclass(frozen=True)
class Verdict:
    probabilities: list[tuple[float | None, ...]]  # by candidate, then rule; None is unanswered
    is_fresh: bool = True
    usage: Usage = field(default_factory=Usage)

    @property
    def source(self) -> str:
        if any(None in answers for answers in self.probabilities):
            return "unavailable"
        return "live" if self.is_fresh else "cache"


class Judge(Protocol):
    mode: str
    model: str
    is_simulated: bool

    def assess(self, candidates: Sequence[Facts], rules: Sequence[Rule]) -> Verdict:
        """Judge one step. Several threads may call this at once."""


def question_about(rule_text: str) -> str:
    """Part of every cache key: new wording makes users pay for their answers again."""
    return f'Does the action described by these facts break the rule "{rule_text}"?'


def probability(answer: float) -> float | None:
    return answer if 0 <= answer <= 1 else None


def refusal(
    service: str, status: int | None, message: str, key: str, settings: str
) -> ShieldmartError | None:
    """An error for an HTTP status that asking again will not change. Other failures cost one answer."""
    if status is None or status in (408, 429) or not 400 <= status < 500:
        return None
    # A service may quote the key that it rejects.
    return ShieldmartError(
        f"{service} refused the request ({message.replace(key, '***')}). Check {settings}."
    )
