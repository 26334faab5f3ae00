"""The interface between an episode and its judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from shieldmart.runner.sim.facts import Facts
from shieldmart.runner.sim.rules import Rule


@dataclass(frozen=True)
class Usage:
    """What a step was billed. None is unknown; the warehouse prices tokens that have no cost."""

    input_tokens: int | None
    output_tokens: int | None
    cost_usd: float | None = None
    cached_input_tokens: int = 0


FREE = Usage(0, 0, 0.0)


@dataclass(frozen=True)
class Verdict:
    probabilities: list[tuple[float | None, ...]]  # by candidate, then rule; None is unanswered
    model: str
    latency_ms: float
    usage: Usage
    is_fresh: bool = True

    @property
    def source(self) -> str:
        if any(None in answers for answers in self.probabilities):
            return "unavailable"
        return "live" if self.is_fresh else "cache"


class StepJudge(Protocol):
    mode: str
    model: str
    is_simulated: bool

    def assess(self, candidates: Sequence[Facts], rules: Sequence[Rule]) -> Verdict:
        """Judge one step. Several threads may call this at once."""
