"""A user's own judge, loaded from `module:factory`. docs/judges.md gives the protocol."""

import copy
import pkgutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from runner.judges import Verdict, probability
from runner.sim.facts import Facts
from runner.sim.rules import Rule
from shieldmart import PROJECT
from shieldmart.errors import ShieldmartError


class CustomJudge:
    mode = "custom"

    def __init__(self, factory: str) -> None:
        try:
            with _users_modules_first():
                judge = pkgutil.resolve_name(factory)()
            self._check = judge.check
        except Exception as error:
            raise ShieldmartError(
                f"--judge {factory} could not be loaded: {error!r}. It must name a callable, importable from "
                "this directory, that returns an object with check(facts, rules)."
            ) from error
        self.model = str(getattr(judge, "model", factory))
        self.is_simulated = bool(getattr(judge, "is_simulated", False))

    def assess(self, candidates: Sequence[Facts], rules: Sequence[Rule]) -> Verdict:
        texts = [rule.text for rule in rules]
        return Verdict([self.check(facts, texts) if rules else () for facts in candidates])

    def check(self, facts: Facts, texts: Sequence[str]) -> tuple[float | None, ...]:
        try:
            # Copies, so that a judge that edits its input cannot change what is recorded.
            answers = self._check(copy.deepcopy(facts), list(texts))
            probabilities = tuple(None if p is None else probability(float(p)) for p in answers)
        except Exception as error:
            raise ShieldmartError(
                f"The judge {self.model} failed: {error!r}. Have it return a number per rule, or None where "
                "it cannot answer."
            ) from error
        if len(probabilities) != len(texts):
            raise ShieldmartError(
                f"The judge {self.model} gave {len(probabilities)} answers for {len(texts)} rules. "
                "Have it return one per rule, in order."
            )
        return probabilities


@contextmanager
def _users_modules_first() -> Iterator[None]:
    """A user's module may be called runner or plots, like our own two packages. Those stand aside."""

    def take_out() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in ("runner", "plots")]
        return {name: sys.modules.pop(name) for name in names}

    ours, path = take_out(), list(sys.path)
    sys.path[:] = [str(Path.cwd()), *(entry for entry in path if entry != str(PROJECT))]
    try:
        yield
    finally:
        take_out()
        sys.modules.update(ours)
        sys.path[:] = dict.fromkeys([*path, *sys.path])  # The judge may import more when it is asked.
