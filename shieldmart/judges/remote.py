"""A judge behind a service: the cache first, then paced requests, under one policy for errors."""

import itertools
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from shieldmart.judges import Answer, Question, State, probability, valid_choice
from shieldmart.judges.cache import Cache, cache_key
from shieldmart.judges.pacer import Pacer
from shieldmart.judges.service import Reply, RequestFailed, Service

RETRY_PAUSES_S = (1, 4)
RATE_LIMIT_PAUSES_S = (0.5, 1, 2, 4, 8, 16, 32)  # Together they outlast a limit that is by the minute.
LONGEST_PAUSE_S = 120
MOST_FAILURES_IN_A_ROW = 5
MOST_UNREADABLE_AT_FIRST = 20
ABOUT_THE_STATE = (400, 413, 422)  # A text may be too long, or be filtered, where the others are fine.


class RemoteJudge:
    is_simulated = False

    def __init__(self, service: Service, cache: Cache, pacer: Pacer, is_offline: bool) -> None:
        self.mode = "cache" if is_offline else "live"
        self.model = service.model
        self._service, self._cache, self._pacer = service, cache, pacer
        self._has_answered = False
        self._failures_in_a_row = self._unreadable = 0
        self._last_failure: RequestFailed | None = None
        self._answering: set[str] = set()  # the models that have replied to this command
        self._probing = threading.Lock()

    def ask(self, state: State, questions: Sequence[Question]) -> list[Answer]:
        keys = [self._key(state, question) for question in questions]
        asked = dict(zip(keys, questions, strict=True))
        probed = self._probe(state, asked)
        answers = probed | {key: answer for key in keys if (answer := self._cached(key))}
        self._has_answered |= any(answer.is_cached for answer in answers.values())
        self._store({key: answer for key, answer in answers.items() if not answer.is_cached})
        left = {key: question for key, question in asked.items() if key not in answers}
        if left and self.mode == "live":
            batches = [[key] for key in left] if self._service.takes_one_question else [list(left)]
            for batch in batches:
                fresh = dict(zip(batch, self._fetch(state, [left[key] for key in batch]), strict=True))
                self._store(fresh)
                answers |= fresh
        return [answers.get(key, Answer(failure="missing", is_cached=True)) for key in keys]

    def _probe(self, state: State, asked: dict[str, Question]) -> dict[str, Answer]:
        """A cached answer in another model's name shows an alias. One request tells where it points now."""
        with self._probing:
            if self.mode == "live" and not self._answering:
                for key, question in asked.items():
                    if (cached := self._cache.get(key)) and cached.model not in (None, self.model):
                        return {key: self._fetch(state, [question])[0]}
        return {}

    def _cached(self, key: str) -> Answer | None:
        """Only an answer of the model that replies now. Format 1 did not record the model."""
        latest, models = self._cache.get(key), sorted(self._answering.copy()) or [self.model]
        if latest is None or self.mode == "cache" or latest.model in (None, *models):
            return latest
        return next(filter(None, (self._cache.get(key, model) for model in models)), None)

    def _store(self, answers: dict[str, Answer]) -> None:
        self._cache.put({key: answer for key, answer in answers.items() if not answer.failure})

    def stop_if_down(self) -> None:
        if self._last_failure and not (self._has_answered or self._unreadable):
            self._give_up(self._last_failure)

    def _key(self, state: State, question: Question) -> str:
        endpoint = self._service.endpoint
        wording = self._service.wording(question)
        return cache_key(self.model, state, wording, None if endpoint.is_hosted else endpoint.url)

    def _fetch(self, state: State, questions: Sequence[Question]) -> list[Answer]:
        """Latency is that of the last try alone, with no waiting."""
        request = self._service.request(state, questions)
        for tries in itertools.count():
            sent_at = self._pacer.wait_for_turn()
            try:
                reply = self._service.send(request)
            except RequestFailed as failure:
                latency_ms = 1000 * (time.monotonic() - sent_at)
                if self._waits_to_retry(failure, tries, sent_at):
                    continue
                self._count(failure)
                failed = Answer(failure="timeout" if failure.is_timeout else "provider")
                return _billed([failed] * len(questions), latency_ms, 0, 0)
            break
        latency_ms = 1000 * (time.monotonic() - sent_at)
        self._pacer.speed_up()
        self._failures_in_a_row = 0
        tokens = (_count_or_none(reply.input_tokens), _count_or_none(reply.output_tokens))
        return _billed(self._read(reply, questions), latency_ms, *tokens)

    def _read(self, reply: Reply, questions: Sequence[Question]) -> list[Answer]:
        model = reply.model if isinstance(reply.model, str) and reply.model else self.model
        self._answering.add(model)
        failure = "ambiguous" if reply.is_ambiguous else "malformed"
        answers = []
        for question, value in zip(questions, reply.values, strict=True):
            p, choice = (
                (None, valid_choice(value, question)) if question.choices else (probability(value), None)
            )
            is_read = p is not None or choice is not None
            answers.append(Answer(p, choice, model, failure=None if is_read else failure))
        if all(answer.failure for answer in answers):
            self._unreadable += 1
        else:
            self._has_answered = True
        if self._unreadable >= MOST_UNREADABLE_AT_FIRST and not self._has_answered:
            content = "two different scores" if reply.is_ambiguous else "no answer"
            self._stop(
                f"gave {self._unreadable} replies with {content} in them", reply.said, "Try another model"
            )
        return answers

    def _waits_to_retry(self, failure: RequestFailed, tries: int, sent_at: float) -> bool:
        """False where asking again is of no use, and an error where asking anything else is of none."""
        status = failure.status or 0
        if "insufficient_quota" in str(failure):
            self._stop("says that your quota is used up", failure, "Add credit")
        if status in ABOUT_THE_STATE and self._has_answered:
            return False
        if 400 <= status < 500 and status not in (408, 429):
            key = self._service.endpoint.key_variable or "--api-key-env (without it, no key is sent)"
            self._stop("refused the request", failure, f"Check {key}, the model's name and --base-url")
        pauses = RATE_LIMIT_PAUSES_S if status == 429 else RETRY_PAUSES_S
        if tries >= len(pauses):
            return False
        pause_s = pauses[tries] if failure.retry_after_s is None else failure.retry_after_s
        if pause_s > LONGEST_PAUSE_S:
            self._stop(f"asks for a pause of {pause_s:,.0f} s", failure, "Wait that long")
        if status == 429:
            self._pacer.slow_down(sent_at, pause_s)
        else:
            self._pacer.sleep(pause_s)
        return True

    def _count(self, failure: RequestFailed) -> None:
        self._last_failure = failure
        self._failures_in_a_row += failure.status not in ABOUT_THE_STATE
        if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
            self._give_up(failure)

    def _give_up(self, failure: RequestFailed) -> None:
        if failure.is_timeout:
            self._stop("is too slow", failure, "Raise --timeout, or lower --concurrency")
        if failure.status == 429:
            self._stop("keeps limiting the rate", failure, "Give a lower --max-rpm")
        self._stop("is not answering", failure, "See that it is up")

    def _stop(self, what: str, said: object, remedy: str) -> None:
        endpoint = self._service.endpoint
        quoted = str(said).replace(endpoint.key, "***")[:300]  # A service may quote the key that it rejects.
        raise self._pacer.stop(
            f"{self.model} at {endpoint.host} {what}: {quoted!r}. {remedy}, and run this again. "
            "Nothing unfinished was stored, and the answers so far are cached."
        )


def _billed(
    answers: list[Answer], latency_ms: float, input_tokens: int | None, output_tokens: int | None
) -> list[Answer]:
    first, *others = answers
    return [
        replace(first, latency_ms=latency_ms, input_tokens=input_tokens, output_tokens=output_tokens),
        *(replace(answer, latency_ms=0.0, input_tokens=0, output_tokens=0) for answer in others),
    ]


def _count_or_none(tokens: Any) -> int | None:
    return tokens if type(tokens) is int and 0 <= tokens < 2**31 else None
