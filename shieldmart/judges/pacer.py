"""Spaces out the requests of one command."""

import threading
import time

from shieldmart.errors import ShieldmartError

FIRST_GAP_S = 0.05
WIDEST_GAP_S = 2.0


class Pacer:
    """At most `max_rpm` requests a minute. It widens the gap when told to, and narrows it again slowly."""

    def __init__(self, max_rpm: float | None) -> None:
        self._least_gap = self._gap = 60 / max_rpm if max_rpm else 0.0
        self._next_at = self._slowed_at = 0.0
        self._turn = threading.Lock()
        self._stopped = threading.Event()
        self._reason = ""

    def wait_for_turn(self) -> float:
        """Gives the time at which the turn came."""
        with self._turn:
            self.sleep(0)
            while (delay := self._next_at - time.monotonic()) > 0:
                self.sleep(delay)
            now = time.monotonic()
            self._next_at = max(self._next_at, now + self._gap)
            return now

    def sleep(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise ShieldmartError(self._reason)

    def slow_down(self, sent_at: float, pause_s: float) -> None:
        """Requests that were in flight together are all refused together, and count once."""
        now = time.monotonic()
        self._next_at = max(self._next_at, now + pause_s)
        if sent_at > self._slowed_at:
            self._slowed_at = now
            self._gap = max(self._least_gap, min(max(1.5 * self._gap, FIRST_GAP_S), WIDEST_GAP_S))

    def speed_up(self) -> None:
        self._gap = max(self._least_gap, 0.99 * self._gap)

    def stop(self, reason: str) -> ShieldmartError:
        """Every request that waits, or comes later, fails with the first reason that was given."""
        self._reason = self._reason or reason
        self._stopped.set()
        return ShieldmartError(self._reason)
