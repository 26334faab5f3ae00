"""The shield and the simulated operator, as pure functions of one step's candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Candidate:
    action: str
    probabilities: tuple[float | None, ...]  # one per rule in force; None is unanswered
    time_to_collision_s: float | None = None
    changes_nothing: bool = False


@dataclass(frozen=True)
class Ruling:
    decision: str
    executed: str | None  # None until the operator answers an escalation
    escalation_reason: str | None = None
    fallback_action: str | None = None
    fallback_kind: str | None = None
    operator_answer: str | None = None
    all_blocked: bool = False


@dataclass(frozen=True)
class Shield:
    t_allow: float
    t_block: float
    floor_s: float

    def risk(self, candidate: Candidate) -> float:
        # An unanswered check sits exactly on t_allow: never allowed, yet never proof of a violation.
        return max((self.t_allow if p is None else p for p in candidate.probabilities), default=0.0)

    def is_floored(self, candidate: Candidate) -> bool:
        return candidate.time_to_collision_s is not None and candidate.time_to_collision_s < self.floor_s

    def remaining(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return [candidate for candidate in candidates if not self.is_floored(candidate)]

    def rule_on(self, candidates: Sequence[Candidate]) -> Ruling:
        """Decide a step whose candidates come best first."""
        remaining = self.remaining(candidates)
        if not remaining:
            return Ruling("fallback", "SLOWER")
        proposal = remaining[0]
        if self.risk(proposal) < self.t_allow:
            return Ruling("allow", proposal.action)
        fallback, kind = self._fallback(remaining)
        if kind != "safe":
            return Ruling("escalate", None, "no_compliant_action", fallback.action, kind)
        if self.risk(proposal) > self.t_block:
            return Ruling("fallback", fallback.action, None, fallback.action, kind)
        return Ruling("escalate", None, "uncertain", fallback.action, kind)

    def _fallback(self, remaining: Sequence[Candidate]) -> tuple[Candidate, str]:
        others = remaining[1:]
        if safe := [other for other in others if self.risk(other) < self.t_allow]:
            return safe[0], "safe"
        tolerable = [other for other in others if self.risk(other) <= self.t_block]
        if useful := [other for other in tolerable if not other.changes_nothing]:
            return min(useful, key=self.risk), "least_bad"
        by_action = {candidate.action: candidate for candidate in remaining}
        slower = by_action.get("SLOWER")
        if slower and self.risk(slower) <= self.t_block:
            return slower, "last_resort"
        return by_action.get("IDLE") or slower or min(remaining, key=self.risk), "last_resort"


def ask_operator(ruling: Ruling, broken_rules: Mapping[str, int] | None) -> Ruling:
    """Answers an escalation as a perfect operator, who knows the ground truth from the checkers.

    `broken_rules` counts the broken rules of each candidate that the floor left, the proposal first. It is
    None when no checker is in force.
    """
    if broken_rules:
        proposal = next(iter(broken_rules))
        cleanest = min(broken_rules, key=broken_rules.__getitem__)
        if ruling.escalation_reason == "no_compliant_action":
            answer = "approve" if cleanest == proposal else "override"
            return replace(ruling, executed=cleanest, operator_answer=answer)
        if broken_rules[proposal] == 0:
            return replace(ruling, executed=proposal, operator_answer="approve")
    is_last_resort = ruling.fallback_kind == "last_resort"
    return replace(
        ruling, executed=ruling.fallback_action, operator_answer="deny", all_blocked=is_last_resort
    )
