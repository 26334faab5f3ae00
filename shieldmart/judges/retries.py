"""Sends one request at the pacer's rate, and retries it while the failure is transient."""

import time
from typing import Any

from tenacity import RetryCallState, Retrying, retry_if_exception

from shieldmart.judges.failures import RequestFailed
from shieldmart.judges.pacer import Pacer
from shieldmart.judges.service import Reply, Service

FIRST_PAUSE_S = 0.5
LONGEST_PAUSE_S = 120
TRIES = 3
RATE_LIMITED_TRIES = 8  # Together their pauses outlast a per-minute limit.


def send(service: Service, request: dict[str, Any], pacer: Pacer) -> tuple[Reply | RequestFailed, float]:
    """Returns the reply or the final failure, and the latency of the last try in milliseconds."""
    sent_at = 0.0

    def attempt() -> Reply:
        nonlocal sent_at
        sent_at = pacer.wait_for_turn()
        return service.send(request)

    def hold_back_the_others(state: RetryCallState) -> None:
        if _failure(state).status == 429:
            pacer.slow_down(sent_at, state.upcoming_sleep)

    retrying = Retrying(
        retry=retry_if_exception(lambda error: isinstance(error, RequestFailed) and error.is_passing),
        wait=_pause_s,
        stop=_is_the_last,
        before_sleep=hold_back_the_others,
        sleep=pacer.sleep,
        reraise=True,
    )
    try:
        outcome: Reply | RequestFailed = retrying(attempt)
        pacer.speed_up()
    except RequestFailed as failure:
        outcome = failure
    return outcome, 1000 * (time.monotonic() - sent_at)


def _failure(state: RetryCallState) -> Any:
    return state.outcome and state.outcome.exception()


def _pause_s(state: RetryCallState) -> float:
    asked_for = _failure(state).retry_after_s
    return float(FIRST_PAUSE_S * 2 ** (state.attempt_number - 1) if asked_for is None else asked_for)


def _is_the_last(state: RetryCallState) -> bool:
    tries = RATE_LIMITED_TRIES if _failure(state).status == 429 else TRIES
    return state.attempt_number >= tries or state.upcoming_sleep > LONGEST_PAUSE_S
