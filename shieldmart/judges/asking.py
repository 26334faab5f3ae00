"""The one way in which a command gets its judges, and puts many states to one."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TypeVar

from shieldmart.errors import UsageError
from shieldmart.judges import JEV_MODEL, Answer, Judge, Question, State
from shieldmart.judges.cache import open_cache
from shieldmart.judges.custom import CustomJudge
from shieldmart.judges.factories import is_module
from shieldmart.judges.pacer import Pacer
from shieldmart.judges.remote import RemoteJudge
from shieldmart.judges.service import Service
from shieldmart.notices import Ticker, announce, note, progress, warn
from shieldmart.store.workspace import WorkspacePaths

Given = TypeVar("Given")
Made = TypeVar("Made")
Job = tuple[State, Sequence[Question]]
FAILURES = {
    "provider": "failed",
    "timeout": "timed out",
    "malformed": "could not be read",
    "ambiguous": "stated two different scores",
    "missing": "were not given",
}


@dataclass(frozen=True)
class Asking:
    """A judge is named by a spec: jev[:MODEL], chat:MODEL or module:factory."""

    workspace: WorkspacePaths
    base_url: str | None
    key_variable: str | None  # names the key for that URL
    timeout_s: float
    max_tokens: int | None
    pacer: Pacer
    concurrency: int

    def service(self, spec: str) -> Service | None:
        """None for a user's own judge, whose module may be called jev or chat too."""
        kind, _, model = spec.partition(":")
        if kind in ("jev", "chat") and not (model.isidentifier() and is_module(kind)):
            return self.jev(model) if kind == "jev" else self.chat(model)
        return None

    def jev(self, model: str) -> Service:
        from shieldmart.judges.jev import Jev

        return Jev(model or JEV_MODEL, self.base_url, self.key_variable)

    def chat(self, model: str) -> Service:
        from shieldmart.judges.chat import Chat

        if not model:
            raise UsageError("A chat judge needs its model, as in chat:MODEL.")
        return Chat(model, self.base_url, self.key_variable, self.max_tokens)

    @contextmanager
    def judge(self, named: str | Service, is_offline: bool = False) -> Iterator[Judge]:
        service = (self.service(named) or named) if isinstance(named, str) else named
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
        """All are made before any is asked. Each goes by its model, unless another has that too."""
        with ExitStack() as stack:
            judges = [stack.enter_context(self.judge(spec)) for spec in specs]
            models = Counter(judge.model for judge in judges)
            yield {
                spec if isinstance(spec, str) and models[judge.model] > 1 else judge.model: judge
                for spec, judge in zip(specs, judges, strict=True)
            }

    @contextmanager
    def threads(self, most: int) -> Iterator[ThreadPoolExecutor]:
        """After an error or Ctrl-C no request starts, and those in flight finish and are cached."""
        with ThreadPoolExecutor(most) as pool:
            try:
                yield pool
            except BaseException:
                self.pacer.stop("Stopped.")
                pool.shutdown(cancel_futures=True)
                raise

    def each(self, work: Callable[[Given], Made], items: Sequence[Given], name: str) -> list[Made]:
        results, ticker = [], Ticker()
        with self.threads(self.concurrency) as pool:
            for done, result in enumerate(pool.map(work, items), 1):
                results.append(result)
                show = progress if done == len(items) else ticker.show
                show(f"{name} [{done}/{len(items)}]")
        return results

    def ask_all(self, judge: Judge, jobs: Sequence[Job]) -> list[list[Answer]]:
        answers = self.each(lambda job: judge.ask(*job), jobs, judge.model)
        judge.stop_if_down()
        if failures := Counter(answer.failure for given in answers for answer in given if answer.failure):
            causes = " and ".join(f"{count:,} {FAILURES[kind]}" for kind, count in failures.items())
            warn(f"of {sum(map(len, answers)):,} answers of {judge.model}, {causes}.")
        return answers

    def rehearse(self, specs: Sequence[str | Service], jobs: Sequence[Job]) -> None:
        """What --dry-run prints. It needs no key, and loads no judge of the user's."""
        for spec in specs if jobs else ():
            state, questions = jobs[0]
            service = self.service(spec) if isinstance(spec, str) else spec
            if service is None:
                note(f"\nUp to {len(jobs):,} calls of {spec}. The first has these arguments:")
                shown = {"facts": state, "rules": [question.rule for question in questions]}
            else:
                is_single = service.takes_one_question
                count = sum(len(asked) if is_single else 1 for _, asked in jobs)
                where = f"{service.model} at {service.endpoint.host}"
                note(f"\nUp to {count:,} requests to {where}, less those that are cached. The first:")
                shown = service.request(state, questions[:1] if is_single else questions)
            note(json.dumps(shown, indent=1, ensure_ascii=False))
        note("\nNothing was sent or stored." if jobs else "There is nothing to ask.")


def notice(service: Service) -> str:
    bill = " This is billed." if service.endpoint.is_hosted else ""
    return f"Asking {service.model} at {service.endpoint.host} for every answer that is not cached.{bill}"
