"""What the clients of a judge's service have in common."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlsplit

from shieldmart.errors import ShieldmartError
from shieldmart.judges import Question, State


@dataclass(frozen=True)
class Endpoint:
    url: str
    is_hosted: bool  # run by the service's own maker, who bills for it
    # Hosted, or set by the provider's own variable, so it may get the user's account details.
    is_providers: bool
    key_variable: str | None

    @classmethod
    def of(cls, prefix: str, hosted_url: str, base_url: str | None, key_variable: str | None) -> "Endpoint":
        providers_url = os.environ.get(f"{prefix}_BASE_URL", "").strip() or hosted_url
        url = (base_url or providers_url).rstrip("/")
        is_hosted = _root(url) == _root(hosted_url)
        is_providers = is_hosted or _root(url) == _root(providers_url)
        key_variable = key_variable or (f"{prefix}_API_KEY" if is_providers else None)
        with suppress(ValueError):
            if (parts := urlsplit(url)).scheme in ("http", "https") and parts.hostname and parts.port != 0:
                return cls(url, is_hosted, is_providers, key_variable)
        raise ShieldmartError(
            f"--base-url, or {prefix}_BASE_URL, must be an address such as http://127.0.0.1:8000/v1."
        )

    @property
    def base(self) -> str:
        return self.url.partition("?")[0].rstrip("/")

    @property
    def query(self) -> dict[str, str]:
        """The URL's query, such as Azure's api-version, which is added after the path of each request."""
        return dict(parse_qsl(self.url.partition("?")[2], keep_blank_values=True))

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip() if self.key_variable else ""
        if not key and self.is_hosted:
            raise ShieldmartError(
                f"Set {self.key_variable}, or give --base-url for a server that needs no key."
            )
        if not (key.isascii() and key.isprintable()) or " " in key:
            raise ShieldmartError(
                f"{self.key_variable} has a space, or a character that is not printable ASCII. Set it again."
            )
        return key or "no-key-given"


def _root(url: str) -> str:
    return url.partition("?")[0].rstrip("/").removesuffix("/v1")


@dataclass(frozen=True)
class Reply:
    """The content of a successful HTTP response. It has not been validated yet."""

    values: Sequence[Any]  # one for each question
    model: Any
    input_tokens: Any
    output_tokens: Any
    said: str
    cached_input_tokens: Any = None
    failure: str = "malformed"  # what to report for an invalid value; or ambiguous, refused or no_logprobs


class Service(Protocol):
    """A client for one model at one endpoint. It neither retries nor caches."""

    model: str
    endpoint: Endpoint
    takes_one_question: bool
    options: Mapping[str, Any]  # the user's own fields for each request

    def wording(self, question: Question) -> str:
        """Returns all that the model is told about a question. It is part of the cache key."""

    def request(self, state: State, questions: Sequence[Question]) -> dict[str, Any]:
        """Returns the body of the request, without sending it."""

    def connect(self, timeout_s: float) -> Any:
        """Makes the client, as a context manager. Only this needs a key."""

    def send(self, request: dict[str, Any]) -> Reply:
        """Sends a request. Raises RequestFailed on any error, even one inside a successful response."""


def found_in(body: Any, *path: str | int) -> Any:
    """Returns the value at a path, or None if there is none. A compatible server may send any shape."""
    try:
        for step in path:
            body = body[step]
    except (LookupError, TypeError):
        return None
    return body
