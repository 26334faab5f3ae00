"""Failed requests, and how to tell what kind of failure a server's error is."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from shieldmart.judges.service import found_in

# How Azure, OpenAI, LiteLLM, OpenRouter and Alibaba word these errors.
FILTERED = re.compile(
    r"content[ _-]?(filter|policy|management)|invalid_prompt|was flagged|data_inspection_failed",
    re.IGNORECASE,
)
USED_UP = re.compile(
    r"insufficient_quota|budget.{0,12}exceeded|exceeded.?budget|credit balance", re.IGNORECASE
)


class RequestFailed(Exception):
    """A request failed. `status` is the HTTP status, or None if no response came."""

    def __init__(
        self,
        body: Any,
        status: int | None = None,
        headers: Mapping[str, str] | None = None,
        is_timeout: bool = False,
    ) -> None:
        message = found_in(body, "error", "message") or found_in(body, "message") or body
        super().__init__(f"{status} {message}" if status else str(message))
        self.status, self.is_timeout, self.body = status, is_timeout, str(body)
        self.retry_after_s = _retry_after_s(headers or {})

    @property
    def is_refusal(self) -> bool:
        """Whether a content filter blocked this text, so that a retry would fail too."""
        return self.status in (400, 403, 422, 451) and bool(FILTERED.search(self.body))

    @property
    def is_used_up(self) -> bool:
        return self.status == 402 or bool(USED_UP.search(self.body))

    @property
    def is_passing(self) -> bool:
        """Whether the failure is transient, so that the same request may succeed later."""
        return not self.is_used_up and (self.status in (None, 408, 409, 429) or (self.status or 0) >= 500)

    @property
    def may_be_about_the_text(self) -> bool:
        """Whether this text may be at fault, such as by being too long, while other texts are fine."""
        return self.status in (400, 413, 422)


def raise_if_error(body: Any, headers: Mapping[str, str] | None) -> None:
    """Raises if a successful response holds an error. A gateway may send 200 before its model fails."""
    if error := found_in(body, "error") or found_in(body, "choices", 0, "error"):
        codes = (str(found_in(error, name)) for name in ("code", "status"))
        is_limit = re.search(r"rate.?limit", str(error), re.IGNORECASE)
        meant = 429 if is_limit else 400 if FILTERED.search(str(error)) else 502
        status = next((int(code) for code in codes if re.fullmatch(r"[45]\d\d", code)), meant)
        raise RequestFailed(error, status, headers)


def _retry_after_s(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
