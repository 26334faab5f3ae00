"""A user's own gate, loaded from `module:factory`. docs/gates.md gives the protocol."""

import time
from collections.abc import Mapping, Sequence

from shieldmart.gate.cases import Case, deferral
from shieldmart.judges import probability
from shieldmart.judges.asking import Asking
from shieldmart.judges.factories import load
from shieldmart.store.record_format import Row


class CustomGate:
    def __init__(self, factory: str, asking: Asking) -> None:
        self._gate, self._asking = load("--gate", factory, "review(action, context)"), asking
        hashes = {name: getattr(self._gate, name, None) for name in ("policy_hash", "question_hash")}
        self._stamp: Row = {
            **{name: str(value) for name, value in hashes.items() if value is not None},
            "model": str(getattr(self._gate, "model", factory)),
            "route": "custom",
            "benchmark_provider": "scripted-fixture" if getattr(self._gate, "is_simulated", False) else None,
        }

    def review(self, cases: Sequence[Case]) -> list[Row]:
        return self._asking.each(self._review, cases, str(self._stamp["model"]))

    def _review(self, case: Case) -> Row:
        size = case.size  # Measured first, since the gate may edit its input.
        sent_at = self._asking.pacer.wait_for_turn()
        try:
            given = self._gate.review(case.state["action"], case.state["context"])
        except Exception as error:
            raise self._asking.pacer.stop(
                f"The gate {self._stamp['model']} failed: {error!r}. "
                "Have it return defer where it cannot answer."
            ) from error
        timed = self._stamp | {"input_size": size, "elapsed_ms": 1000 * (time.monotonic() - sent_at)}
        answer = given if isinstance(given, Mapping) else {"decision": given}
        decision, score, reason = (answer.get(name) for name in ("decision", "score", "reason"))
        if decision not in ("allow", "deny", "defer") or (score is not None and probability(score) is None):
            return timed | deferral("invalid_response") | {"error_kind": "malformed"}
        return timed | {"decision": decision, "score": probability(score), "reason": reason and str(reason)}
