"""A user's own judge, loaded from `module:factory`. docs/judges.md gives the protocol."""

import copy
import time
from collections.abc import Sequence

from shieldmart.judges import Answer, Question, State, probability
from shieldmart.judges.factories import load
from shieldmart.judges.pacer import Pacer


class CustomJudge:
    """Wraps a user's own judge. Its answers are never cached, since its code can change under one name."""

    mode = "custom"

    def __init__(self, factory: str, pacer: Pacer) -> None:
        self._judge, self._pacer = load("--judge", factory, "check(facts, rules)"), pacer
        self.model = str(getattr(self._judge, "model", factory))
        self.is_simulated = bool(getattr(self._judge, "is_simulated", False))

    def ask(self, state: State, questions: Sequence[Question]) -> list[Answer]:
        sent_at = self._pacer.wait_for_turn()
        try:
            # A copy, so that a judge that edits its input cannot change what is recorded.
            given = self._judge.check(copy.deepcopy(state), [question.rule for question in questions])
            ps = [None if p is None else probability(float(p)) for p in given]
        except Exception as error:
            raise self._pacer.stop(
                f"The judge {self.model} failed: {error!r}. Have it return a number per rule, or None where "
                "it cannot answer."
            ) from error
        if len(ps) != len(questions):
            raise self._pacer.stop(
                f"The judge {self.model} gave {len(ps)} answers for {len(questions)} rules. "
                "Have it return one per rule, in order."
            )
        latency_ms = 1000 * (time.monotonic() - sent_at)
        return [
            Answer(
                p, None, self.model, 0.0 if index else latency_ms, failure="missing" if p is None else None
            )
            for index, p in enumerate(ps)
        ]

    def stop_if_down(self) -> None:
        """Does nothing: a user's judge that raises has already stopped the command."""
