"""Jev through typesafe-sdk: one request per candidate, one yes/no question per rule."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

from typesafe_sdk import Noul, TypeSafeAPIError, TypeSafeClient, TypeSafeError

from runner.judges import FREE, Usage, Verdict, probability, question_about, refusal
from runner.judges.cache import Cache, cache_key, open_cache
from runner.sim.facts import Facts
from runner.sim.rules import Rule
from shieldmart.errors import ShieldmartError
from shieldmart.store.workspace import Workspace

TIMEOUT_S = 10.0
MOST_REQUESTS_IN_FLIGHT = 500  # Threads start on demand, so --concurrency is the bound that counts.


class JevJudge:
    """Answers from the cache, and asks for the rest if it has a client."""

    is_simulated = False

    def __init__(self, model: str, cache: Cache, requests: Executor, client: TypeSafeClient | None, key: str):
        self.mode = "live" if client else "cache"
        self.model = model
        self._cache, self._requests, self._client, self._key = cache, requests, client, key
        self._refusal: ShieldmartError | None = None

    def assess(self, candidates: Sequence[Facts], rules: Sequence[Rule]) -> Verdict:
        answers = list(self._requests.map(partial(self._answer, rules), candidates))
        bills = [usage for _, usage in answers if usage]
        return Verdict([ps for ps, _ in answers], bool(bills), Usage.total(bills) if bills else FREE)

    def _answer(self, rules: Sequence[Rule], facts: Facts) -> tuple[tuple[float | None, ...], Usage | None]:
        keys = {rule.id: cache_key(self.model, facts, question_about(rule.text)) for rule in rules}
        known = {rule: self._cache.get(key) for rule, key in keys.items()}
        fresh, usage = self._ask(facts, [rule for rule in rules if known[rule.id] is None])
        self._cache.put({keys[rule]: p for rule, p in fresh.items() if p is not None})
        return tuple((known | fresh).values()), usage

    def _ask(self, facts: Facts, rules: Sequence[Rule]) -> tuple[dict[str, float | None], Usage | None]:
        if self._refusal:  # One refusal stops every episode in flight.
            raise self._refusal
        if not rules or not self._client:
            return {}, None
        questions = {rule.id: Noul(instructions=question_about(rule.text)) for rule in rules}
        try:
            reply = self._client.system_one(facts, questions)
        except TypeSafeError as error:
            status = error.status if isinstance(error, TypeSafeAPIError) else None
            if refused := refusal("Jev", status, str(error), self._key, "TYPESAFE_API_KEY and --model"):
                self._refusal = refused
                raise refused from None
            return {}, None
        answers = {
            rule: probability(answer.noul) for rule, answer in reply.nouls.items() if rule in questions
        }
        return answers, Usage(reply.usage.input_tokens, reply.usage.output_tokens)


@contextmanager
def jev_judge(workspace: Workspace, model: str, key: str) -> Iterator[JevJudge]:
    """With no key, the cache alone. Requests in flight finish, and are cached, before this closes."""
    with open_cache(workspace) as cache, ExitStack() as stack:
        try:
            client = TypeSafeClient(api_key=key, model=model, timeout=TIMEOUT_S) if key else None
        except TypeSafeError as error:
            raise ShieldmartError(f"TYPESAFE_API_KEY cannot be used: {error}") from None
        if client:
            stack.enter_context(client)
        requests = stack.enter_context(ThreadPoolExecutor(MOST_REQUESTS_IN_FLIGHT))
        yield JevJudge(model, cache, requests, client, key)
