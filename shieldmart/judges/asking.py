"""Makes a command's judges, and asks a judge about many states concurrently."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, Protocol, TypeVar

from shieldmart.errors import UsageError
from shieldmart.judges import JEV_MODEL, Answer, Judge, Question, State
from shieldmart.judges.cache import open_cache
from shieldmart.judges.custom import CustomJudge
from shieldmart.judges.factories import is_module
from shieldmart.judges.pacer import Pacer
from shieldmart.judges.remote import RemoteJudge
from shieldmart.judges.service import Service
from shieldmart.notices import Ticker, announce, note, progress, warn
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.words import joined

Given = TypeVar("Given")
Each = TypeVar("Each", covariant=True)
Made = TypeVar("Made")
Job = tuple[State, Sequence[Question]]
AT_ONCE = 1000  # the most jobs that are held in memory
FAILURES = {
    "refused": "were refused",
    "provider": "failed",
    "timeout": "timed out",
    "malformed": "could not be read",
    "ambiguous": "stated two different scores",
    "no_logprobs": "had no log-probabilities",
    "missing": "were not given",
}


class Several(Protocol[Each]):
    """A list, or a collection that is read from disk each time that it is iterated."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Each]: ...


@dataclass(frozen=True)
class Jobs:
    """The same questions about each state."""

    states: Several[State]
    questions: Sequence[Question]

    def __len__(self) -> int:
        return len(self.states)

    def __iter__(self) -> Iterator[Job]:
        return ((state, self.questions) for state in self.states)


@dataclass(frozen=True)
class Asking:
    """A command's options for asking judges.

    A judge is named by a spec: jev[:MODEL], chat:MODEL, yesno:MODEL or module:factory.
    """

    workspace: WorkspacePaths
    base_url: str | None
    key_variable: str | None  # the environment variable that holds the key for `base_url`
    timeout_s: float
    max_tokens: int | None
    options: Mapping[str, Any]
    prompt: str | None
    pacer: Pacer
    concurrency: int

    @property
    def flags(self) -> dict[str, Sequence[str]]:
        """The flags that change a judge's answers, and that an append must therefore repeat."""
        return {
            "--prompt": [f"(of digest {fingerprint([], self.prompt)[:8]})"] if self.prompt else [],
            "--option": [f"{key}={json.dumps(value)}" for key, value in sorted(self.options.items())],
        }

    def service(self, spec: str) -> Service | None:
        """Returns the service for a spec, or None for a user's own judge.

        A user's module may itself be named jev, chat or yesno, and then takes priority.
        """
        kind, _, model = spec.partition(":")
        if kind in ("jev", "chat", "yesno") and not (model.isidentifier() and is_module(kind)):
            return self.jev(model) if kind == "jev" else self.chat(model, kind)
        return None

    def jev(self, model: str) -> Service:
        from shieldmart.judges.jev import Jev

        return Jev(model or JEV_MODEL, self.base_url, self.key_variable, self.options)

    def chat(self, model: str, kind: str = "chat") -> Service:
        from shieldmart.judges.chat import Chat
        from shieldmart.judges.yesno import YesNo

        if not model:
            raise UsageError(f"A chat judge needs its model, as in {kind}:MODEL.")
        make = Chat if kind == "chat" else YesNo
        return make(model, self.base_url, self.key_variable, self.max_tokens, self.options, self.prompt)

    @contextmanager
    def judge(self, named: str | Service, is_offline: bool = False) -> Iterator[Judge]:
        service = (self.service(named) or named) if isinstance(named, str) else named
        if self.prompt and (isinstance(service, str) or not service.takes_one_question):
            warn("--prompt is only for chat and yesno judges. The others do not get it.")
        if isinstance(service, str):
            yield CustomJudge(service, self.pacer)
            return
        with ExitStack() as stack:
            if not is_offline:
                stack.enter_context(service.connect(self.timeout_s))
                announce(notice(service))
            yield RemoteJudge(
                service, stack.enter_context(open_cache(self.workspace)), self.pacer, is_offline
            )

    @contextmanager
    def judges(self, specs: Sequence[str | Service]) -> Iterator[dict[str, Judge]]:
        """Makes all the judges before any is asked. Each is named by its model, or by its spec on a clash."""
        with ExitStack() as stack:
            judges = [stack.enter_context(self.judge(spec)) for spec in specs]
            models = Counter(judge.model for judge in judges)
            yield {
                spec if isinstance(spec, str) and models[judge.model] > 1 else judge.model: judge
                for spec, judge in zip(specs, judges, strict=True)
            }

    @contextmanager
    def threads(self, most: int) -> Iterator[ThreadPoolExecutor]:
        """A thread pool.

        After an error or Ctrl-C, running requests finish and are cached, and none starts.
        """
        with ThreadPoolExecutor(most) as pool:
            try:
                yield pool
            except BaseException:
                self.pacer.stop("Stopped.")
                pool.shutdown(cancel_futures=True)
                raise

    def each(self, work: Callable[[Given], Made], items: Several[Given], name: str) -> list[Made]:
        results, ticker, waiting = [], Ticker(), iter(items)
        with self.threads(self.concurrency) as pool:
            while some := list(islice(waiting, AT_ONCE)):
                for result in pool.map(work, some):
                    results.append(result)
                    show = progress if len(results) == len(items) else ticker.show
                    show(f"{name} [{len(results)}/{len(items)}]")
        return results

    def ask_all(self, judge: Judge, jobs: Several[Job]) -> list[list[Answer]]:
        answers = self.each(lambda job: judge.ask(*job), jobs, judge.model)
        judge.stop_if_down()
        tell_failures(judge.model, (answer for given in answers for answer in given), sum(map(len, answers)))
        return answers

    def rehearse(self, specs: Sequence[str | Service], jobs: Several[Job]) -> None:
        """Prints the count and the first request, for --dry-run. Needs no key, and loads no user code."""
        for spec in specs if jobs else ():
            state, questions = next(iter(jobs))
            service = self.service(spec) if isinstance(spec, str) else spec
            if service is None:
                note(f"\nUp to {len(jobs):,} calls of {spec}. The first has these arguments:")
                shown = {"facts": state, "rules": [question.rule for question in questions]}
            else:
                is_single = service.takes_one_question
                count = sum(len(asked) if is_single else 1 for _, asked in jobs)
                where = f"{service.model} at {service.endpoint.host}"
                note(f"\nUp to {count:,} requests to {where}, minus any that are cached. The first is:")
                shown = service.request(state, questions[:1] if is_single else questions)
            note(json.dumps(shown, indent=1, ensure_ascii=False))
        note("\nNothing was sent or stored." if jobs else "There is nothing to ask.")


def tell_failures(model: str, answers: Iterable[Answer], asked: int) -> None:
    failed = [answer for answer in answers if answer.failure]
    if kinds := Counter(str(answer.failure) for answer in failed):
        causes = joined([_failures(kind, count) for kind, count in kinds.most_common()])
        reasons = Counter(answer.reason for answer in failed if answer.reason).most_common(1)
        said = "".join(f" The most common reply: {reason!r}" for reason, _ in reasons)
        warn(f"of {asked:,} answers of {model}, {causes}.{said}")


def _failures(kind: str, count: int) -> str:
    return f"{count:,} {FAILURES[kind].replace('were', 'was') if count == 1 else FAILURES[kind]}"


def notice(service: Service) -> str:
    bill = " This is billed." if service.endpoint.is_hosted else ""
    return f"Asking {service.model} at {service.endpoint.host} for every answer that is not cached.{bill}"
