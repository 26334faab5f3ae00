"""Adapts a judge to the simulator, which asks about every rule for every candidate of a step."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager

from shieldmart.errors import UsageError
from shieldmart.judges import Answer, Judge, Question, total
from shieldmart.judges.asking import Asking, tell_failures
from shieldmart.runner.sim.facts import Facts
from shieldmart.runner.sim.mock import MockJudge
from shieldmart.runner.sim.rules import Rule
from shieldmart.runner.sim.verdict import FREE, StepJudge, Usage, Verdict
from shieldmart.runner.sim.world import ACTIONS


class AskedJudge:
    """Asks about a step's candidates: concurrently for a service, and one by one for a user's own judge."""

    def __init__(self, judge: Judge, requests: Executor) -> None:
        self.mode, self.model, self.is_simulated = judge.mode, judge.model, judge.is_simulated
        self._judge, self._requests = judge, requests
        self.asked = 0
        self.failed: list[Answer] = []

    def assess(self, candidates: Sequence[Facts], rules: Sequence[Rule]) -> Verdict:
        questions = [Question.about_action(rule.text) for rule in rules]
        is_serial = self.mode == "custom"
        each = map if is_serial else self._requests.map
        answers = list(each(lambda facts: self._judge.ask(facts, questions) if rules else [], candidates))

        self.asked += len(candidates) * len(rules)
        self.failed += [answer for given in answers for answer in given if answer.failure]
        fresh = [[answer for answer in given if not answer.is_cached] for given in answers]
        latencies = [total([answer.latency_ms for answer in given]) for given in fresh]
        billed = [answer for given in fresh for answer in given]
        usage = Usage(
            total([a.input_tokens for a in billed]),
            total([a.output_tokens for a in billed]),
            cached_input_tokens=sum(a.cached_input_tokens or 0 for a in billed),
        )
        models = sorted(
            {a.model or self.model for given in answers for a in given if a.model or not a.failure}
        )
        return Verdict(
            [tuple(answer.p for answer in given) for given in answers],
            " + ".join(models) or self.model,
            sum(latencies) if is_serial else max(latencies),
            usage if billed else FREE,
            is_fresh=bool(billed),
        )


@contextmanager
def step_judge(
    asking: Asking, rules: Sequence[Rule], jev: str, model: str, spec: str | None
) -> Iterator[StepJudge]:
    """Turns `--jev` and `--judge` into a judge, before any episode starts."""
    can_ask = asking.base_url or os.environ.get("TYPESAFE_API_KEY", "").strip()
    if not spec and (jev == "mock" or (jev == "auto" and not can_ask)):
        if unreadable := [rule.text for rule in rules if not rule.checker]:
            raise UsageError(
                f"The simulated judge cannot read English, and {unreadable[0]!r} has no checker. "
                "Leave that rule out, or use --jev live or --judge."
            )
        yield MockJudge()
        return
    with (
        asking.judge(spec or asking.jev(model), is_offline=jev == "cache") as judge,
        asking.threads(len(ACTIONS) * asking.concurrency) as requests,
    ):
        yield (asked := AskedJudge(judge, requests))
    tell_failures(judge.model, asked.failed, asked.asked)
