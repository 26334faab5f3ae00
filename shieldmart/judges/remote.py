"""A judge behind a remote service. It tries the cache, paces its requests, and handles their errors."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NoReturn

from shieldmart.judges import Answer, Question, State, probability, retries, valid_choice
from shieldmart.judges.cache import Cache, cache_key
from shieldmart.judges.failures import RequestFailed
from shieldmart.judges.pacer import Pacer
from shieldmart.judges.service import Reply, Service

MOST_FAILURES_IN_A_ROW = 5
MOST_UNREADABLE_AT_FIRST = 20
HARMLESS = "Good morning."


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
        self._probing, self._doubting = threading.Lock(), threading.Lock()

    def ask(self, state: State, questions: Sequence[Question]) -> list[Answer]:
        keys = [self._key(state, question) for question in questions]
        asked = dict(zip(keys, questions, strict=True))
        probed = self._probe(state, asked)
        answers = probed | {key: answer for key in keys if (answer := self._cached(key))}
        self._has_answered |= any(answer.is_cached and not answer.failure for answer in answers.values())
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
        """Sends one request to learn which model an alias points to now.

        The name is known to be an alias if a cached answer came from a model of another name.
        """
        with self._probing:
            if self.mode == "live" and not self._answering:
                for key, question in asked.items():
                    if (cached := self._cache.get(key)) and cached.model not in (None, self.model):
                        return {key: self._fetch(state, [question])[0]}
        return {}

    def _cached(self, key: str) -> Answer | None:
        """Returns a cached answer, but only one from the model that replies now.

        An answer in format 1 did not record its model, and is always accepted.
        """
        latest, models = self._cache.get(key), sorted(self._answering.copy()) or [self.model]
        if latest is None or self.mode == "cache" or latest.model in (None, *models):
            return latest
        return next(filter(None, (self._cache.get(key, model) for model in models)), None)

    def _store(self, answers: dict[str, Answer]) -> None:
        self._cache.put({key: each for key, each in answers.items() if each.failure in (None, "refused")})

    def stop_if_down(self) -> None:
        if self._last_failure and not (self._has_answered or self._unreadable):
            self._give_up(self._last_failure)

    def _key(self, state: State, question: Question) -> str:
        endpoint = self._service.endpoint
        wording = self._service.wording(question)
        return cache_key(
            self.model, state, wording, None if endpoint.is_hosted else endpoint.url, self._service.options
        )

    def _fetch(self, state: State, questions: Sequence[Question]) -> list[Answer]:
        outcome, latency_ms = self._send(state, questions)
        if isinstance(outcome, Reply):
            answers = self._read(outcome, questions)
            tokens = (outcome.input_tokens, outcome.output_tokens, outcome.cached_input_tokens)
        else:
            kind = "refused" if outcome.is_refusal else "timeout" if outcome.is_timeout else "provider"
            answers, tokens = [Answer(failure=kind, reason=self._quoted(outcome))] * len(questions), (0, 0, 0)
        if not all(answer.failure for answer in answers):
            self._has_answered, self._failures_in_a_row = True, 0
        elif answers[0].failure != "refused":
            self._count(outcome, state, questions)
        return _billed(answers, latency_ms, *map(_count_or_none, tokens))

    def _send(self, state: State, questions: Sequence[Question]) -> tuple[Reply | RequestFailed, float]:
        """Sends one request, and stops the command on a failure that every other request would share."""
        outcome, latency_ms = retries.send(
            self._service, self._service.request(state, questions), self._pacer
        )
        if isinstance(outcome, Reply):
            if outcome.failure == "no_logprobs" and not self._has_answered:
                remedy = f"Use a server and a model that do, or else --judge chat:{self.model}"
                self._stop("returns no log-probabilities, which a yesno judge reads", outcome.said, remedy)
        elif outcome.is_used_up:
            self._stop("says that your quota is used up", outcome, "Add credit, or raise the budget")
        elif outcome.is_passing and (outcome.retry_after_s or 0) > retries.LONGEST_PAUSE_S:
            self._stop(f"asks for a pause of {outcome.retry_after_s:,.0f} s", outcome, "Wait that long")
        elif not (outcome.is_passing or outcome.is_refusal or outcome.may_be_about_the_text):
            self._give_up(outcome)
        return outcome, latency_ms

    def _read(self, reply: Reply, questions: Sequence[Question]) -> list[Answer]:
        model = reply.model if isinstance(reply.model, str) and reply.model else self.model
        self._answering.add(model)
        failed = Answer(model=model, failure=reply.failure, reason=self._quoted(reply.said))
        answers = []
        for question, value in zip(questions, reply.values, strict=True):
            p, choice = (
                (None, valid_choice(value, question)) if question.choices else (probability(value), None)
            )
            answers.append(failed if p is None and choice is None else Answer(p, choice, model))
        return answers

    def _count(self, outcome: Reply | RequestFailed, state: State, questions: Sequence[Question]) -> None:
        """Counts a failure. After too many, tries a harmless text to see whether the service is at fault."""
        with self._doubting:
            if isinstance(outcome, Reply):
                self._unreadable += 1
                is_in_doubt = self._unreadable >= MOST_UNREADABLE_AT_FIRST and not self._has_answered
            else:
                self._last_failure = outcome
                self._failures_in_a_row += 1
                is_in_doubt = self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW
            if not is_in_doubt:
                return
            if isinstance(outcome, RequestFailed) and not outcome.may_be_about_the_text:
                self._give_up(outcome)
            test, _ = self._send(dict.fromkeys(state, HARMLESS), questions)
            if isinstance(test, RequestFailed) or all(each.failure for each in self._read(test, questions)):
                self._give_up(outcome)
            self._has_answered, self._failures_in_a_row = True, 0

    def _give_up(self, outcome: Reply | RequestFailed) -> NoReturn:
        if isinstance(outcome, Reply):
            content = "two different scores" if outcome.failure == "ambiguous" else "no answer"
            what = f"gave {self._unreadable} replies with {content} in them"
            self._stop(what, outcome.said, "Try another model or prompt, or a higher --max-tokens")
        if outcome.is_timeout:
            self._stop("is too slow", outcome, "Raise --timeout, or lower --concurrency")
        if outcome.status == 429:
            self._stop("keeps rate-limiting the requests", outcome, "Give a lower --max-rpm")
        if outcome.is_passing:
            self._stop("is not answering", outcome, "Check that the server is running")
        if outcome.status in (401, 403):
            key = self._service.endpoint.key_variable or "--api-key-env (without it, no key is sent)"
            self._stop("refused the request", outcome, f"Check {key}")
        self._stop("refused the request", outcome, "Check the model's name, --base-url and any --option")

    def _quoted(self, said: object) -> str:
        """Shortens a server's message and masks the key, since a service may quote a key that it rejects."""
        return str(said).replace(self._service.endpoint.key, "***")[:300]

    def _stop(self, what: str, said: object, remedy: str) -> NoReturn:
        raise self._pacer.stop(
            f"{self.model} at {self._service.endpoint.host} {what}: {self._quoted(said)!r}. {remedy}, and "
            "run this again. Nothing unfinished was stored, and the answers so far are cached."
        )


def _billed(answers: list[Answer], latency_ms: float, *tokens: int | None) -> list[Answer]:
    first, *others = answers
    counts: dict[str, Any] = dict(
        zip(("input_tokens", "output_tokens", "cached_input_tokens"), tokens, strict=True)
    )
    return [
        replace(first, latency_ms=latency_ms, **counts),
        *(replace(answer, latency_ms=0.0, input_tokens=0, output_tokens=0) for answer in others),
    ]


def _count_or_none(tokens: Any) -> int | None:
    return tokens if type(tokens) is int and 0 <= tokens < 2**31 else None
