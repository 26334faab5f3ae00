"""What the library tells its caller. It never prints: the command line shows each of these its own way."""

import inspect
import logging
import time
import traceback
import warnings
from itertools import takewhile

NOTES = logging.getLogger("shieldmart.notes")
PROGRESS = logging.getLogger("shieldmart.progress")
PROGRESS.addHandler(logging.NullHandler())
TICK_S = 2


class ShieldmartWarning(UserWarning):
    """Something in the data or the set-up that may not be as it was meant."""


class VerdictWarning(ShieldmartWarning):
    """A warning that the result also gives in its own words."""


def warn(text: str, kind: type[ShieldmartWarning] = ShieldmartWarning) -> None:
    """The warning points at the user's line, and not at one inside Shieldmart."""
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe())
    )
    own = takewhile(lambda module: module.partition(".")[0] in ("shieldmart", "contextlib"), modules)
    warnings.warn(text, kind, stacklevel=1 + len(list(own)))


def announce(text: str) -> None:
    """What must be seen before it happens, such as a billed request. --quiet does not hide it."""
    PROGRESS.warning(text)


def note(text: str) -> None:
    NOTES.info(text)


def progress(text: str) -> None:
    PROGRESS.info(text)


class Ticker:
    """The progress of work that may be long. Work that ends within `ticks` times TICK_S shows none."""

    def __init__(self, ticks: int = 1) -> None:
        self._ticks, self._shown_at = ticks, time.monotonic()

    def show(self, text: str) -> None:
        if time.monotonic() > self._shown_at + self._ticks * TICK_S:
            progress(text)
            self._shown_at = time.monotonic()
