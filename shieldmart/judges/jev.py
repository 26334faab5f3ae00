"""Jev's protocol, through typesafe-sdk: one request holds all the questions about a state."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import httpx2
import typesafe_sdk as sdk

from shieldmart.judges import Question, State
from shieldmart.judges.failures import RequestFailed, raise_if_error
from shieldmart.judges.service import Endpoint, Reply, found_in


class Jev:
    takes_one_question = False

    def __init__(
        self,
        model: str,
        base_url: str | None,
        key_variable: str | None = None,
        options: Mapping[str, Any] = {},
    ) -> None:
        self.model, self.options = model, options
        endpoint = Endpoint.of("TYPESAFE", sdk.constants.DEFAULT_BASE_URL, base_url, key_variable)
        # The SDK adds the /v1 that a chat endpoint's address ends in, and one address must serve both.
        self.endpoint = replace(endpoint, url=endpoint.url.removesuffix("/v1"))

    def wording(self, question: Question) -> str:
        return f"{question.text}\n{json.dumps(question.choices)}" if question.choices else question.text

    def request(self, state: State, questions: Sequence[Question]) -> dict[str, Any]:
        def asked(question: Question) -> dict[str, Any]:
            kind = {"type": "choice", "criteria": question.choices} if question.choices else {"type": "noul"}
            return {**kind, "instructions": question.text}

        named = {f"c{number}": asked(question) for number, question in enumerate(questions, 1)}
        return {"model": self.model, "state": state, "questions": named, **self.options}

    def connect(self, timeout_s: float) -> sdk.TypeSafeClient:
        self._client = sdk.TypeSafeClient(
            api_key=self.endpoint.key,
            base_url=self.endpoint.base.removesuffix("/v1"),
            timeout=timeout_s,
            http_client=httpx2.Client(params=self.endpoint.query, timeout=timeout_s),
            retry=sdk.RetryPolicy(max_retries=0),
            compression=False,  # A compatible server need not read Zstandard.
        )
        return self._client

    def send(self, request: dict[str, Any]) -> Reply:
        try:
            body = self._client.system_one(
                request["state"], request["questions"], model=request["model"], extra_body=self.options
            ).model_dump()
        except sdk.TypeSafeAPIResponseValidationError as error:
            body = error.body
            raise_if_error(body, error.headers)
        except sdk.TypeSafeAPIError as error:
            raise RequestFailed(error.body, error.status, error.headers) from None
        except sdk.TypeSafeError as error:
            raise RequestFailed(str(error), is_timeout=isinstance(error, TimeoutError)) from None
        answers = (found_in(body, "answers", name) for name in request["questions"])
        return Reply(
            [
                found_in(answer, "noul") if found_in(answer, "type") == "noul" else answer
                for answer in answers
            ],
            found_in(body, "model"),
            found_in(body, "usage", "input_tokens"),
            found_in(body, "usage", "output_tokens"),
            said=str(body),
        )
