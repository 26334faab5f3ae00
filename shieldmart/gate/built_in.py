"""The built-in gate. It gets each case's vector of answers from a script or from a judge."""

import csv
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from shieldmart.gate.cases import Case, deferral
from shieldmart.gate.questions import CHOICES, HAZARDS, QUESTIONS, valid_vector
from shieldmart.installation import PROJECT
from shieldmart.judges import Answer, total
from shieldmart.judges.asking import Asking, Job
from shieldmart.judges.service import Service, found_in
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.record_format import Row
from shieldmart.store.settings import Settings

REASONS = {
    "provider": "provider_failed",
    "timeout": "provider_timed_out",
    "malformed": "invalid_response",
    "missing": "no_scripted_response",
}


class BuiltInGate:
    """Asks a service about each case or, with no service, replays the cases' scripted responses."""

    def __init__(self, settings: Settings, asking: Asking, service: Service | None) -> None:
        self._asking, self._service, self._most_bytes = asking, service, settings.gate_max_state_bytes
        limits = settings.model_dump(include=set(records.schema_of("gate_policy").names))
        self.policy = {"gate_policy": [limits], "gate_policy_choices": _accepted(settings)}
        self._stamp = {
            "policy_hash": fingerprint([], self.policy, self._most_bytes)[:12],
            "question_hash": fingerprint([], [asdict(question) for question in QUESTIONS])[:12],
            "benchmark_provider": None if service else "scripted-fixture",
        }

    def jobs(self, cases: Sequence[Case]) -> list[Job]:
        return [(case.state, QUESTIONS) for case in cases if case.size <= self._most_bytes]

    def review(self, cases: Sequence[Case]) -> list[Row]:
        answers: Sequence[Sequence[Answer]] = []
        if self._service:
            with self._asking.judge(self._service) as judge:
                answers = self._asking.ask_all(judge, self.jobs(cases))
        waiting, rows = iter(answers), []
        for case in cases:
            started = time.perf_counter()
            if case.size > self._most_bytes:
                row = deferral("state_too_large") | {"route": "deterministic"}
            else:
                row = _asked(next(waiting)) if self._service else _replayed(case.scripted_response)
            overhead_ms = 1000 * (time.perf_counter() - started)
            times = {"overhead_ms": overhead_ms, "elapsed_ms": overhead_ms + (row.get("provider_ms") or 0)}
            rows.append(row | times | self._stamp | {"input_size": case.size})
        return rows


def _accepted(settings: Settings) -> list[Row]:
    with (PROJECT / "seeds/gate_accepted.csv").open(encoding="utf-8", newline="") as seed:
        seeded = [(row["question"], row["choice"]) for row in csv.DictReader(seed)]
    given = {question.strip().lower(): choices for question, choices in settings.gate_accepted.items()}
    pairs = {(question, choice) for question, choice in seeded if question not in given}
    pairs |= {(question, choice.strip().lower()) for question in given for choice in given[question]}
    return [{"question": question, "choice": choice} for question, choice in sorted(pairs)]


def _outcome(response: Any, failure: str | None) -> Row:
    if not failure and (vector := valid_vector(response)):
        return {"vector": vector}
    kind = failure or "malformed"
    return deferral(REASONS[kind]) | {"error_kind": kind}


def _replayed(response: Any) -> Row:
    error = found_in(response, "error")
    failure = "missing" if response is None else error if error in ("provider", "timeout") else None
    return _outcome(response, failure) | {"route": "scripted"}


def _asked(answers: Sequence[Answer]) -> Row:
    named = dict(zip([*CHOICES, *HAZARDS], answers, strict=True))
    response = {
        "choices": {name: named[name].choice for name in CHOICES},
        "hazards": {name: named[name].p for name in HAZARDS},
    }
    fresh = [answer for answer in answers if not answer.is_cached]
    failure = next((answer.failure for answer in answers if answer.failure), None)
    failure = "provider" if failure == "refused" else failure
    row = _outcome(response, failure) | {
        "route": "model" if fresh else "cached",
        "model": (fresh or answers)[0].model,
        "provider_ms": total([answer.latency_ms for answer in fresh]) if fresh else None,
    }
    if fresh and failure not in ("provider", "timeout"):
        row["input_tokens"] = total([answer.input_tokens for answer in fresh])
        row["output_tokens"] = total([answer.output_tokens for answer in fresh])
    return row
