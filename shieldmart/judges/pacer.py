"""Spaces out the requests of one command."""

import threading
import time

from shieldmart.errors import ShieldmartError

FIRST_GAP_S = 0.05
WIDEST_GAP_S = 2.0


class Pacer:
    """Allows at most `max_rpm` requests a minute. It slows down on a rate limit, and recovers gradually."""

    def __init__(self, max_rpm: float | None) -> None:
        self._least_gap = self._gap = 60 / max_rpm if max_rpm else 0.0
        self._next_at = self._slowed_at = 0.0
        self._turn = threading.Lock()
        self._stopped = threading.Event()
        self._reason = ""

    def wait_for_turn(self) -> float:
        """Blocks until the next request may be sent, and returns that moment on the monotonic clock."""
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
        """Pauses, and widens the gap. Requests that were rate-limited together widen it only once."""
        now = time.monotonic()
        self._next_at = max(self._next_at, now + pause_s)
        if sent_at > self._slowed_at:
            self._slowed_at = now
            self._gap = max(self._least_gap, min(max(1.5 * self._gap, FIRST_GAP_S), WIDEST_GAP_S))

    def speed_up(self) -> None:
        self._gap = max(self._least_gap, 0.99 * self._gap)

    def stop(self, reason: str) -> ShieldmartError:
        """Makes every waiting or later request fail with the first reason given, and returns that error."""
        self._reason = self._reason or reason
        self._stopped.set()
        return ShieldmartError(self._reason)
