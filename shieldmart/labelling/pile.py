"""The questions drawn from one dataset, experiment or rubric, and the progress of labelling it."""

from collections.abc import Sequence
from dataclasses import dataclass

from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.reading.sampling import draw_from, sources
from shieldmart.reading.subjects import find_subject
from shieldmart.store.answers import Address, Answer, person_of
from shieldmart.verdicts.reasons.recommendations import lacks_evidence
from shieldmart.words import counted

ITEMS_PER_REFRESH = 50


@dataclass(frozen=True)
class Wanted:
    name: str | None
    size: int  # how many items to draw
    rule: str | None = None
    is_rubric: bool = False


@dataclass(frozen=True)
class Progress:
    words: str
    done: int = 0
    goal: int = 0  # or 0, where there is none
    is_outdated: bool = False  # Enough answers have come in that the goal should be recomputed.


class Pile:
    def __init__(self, marts: Marts, wanted: Wanted) -> None:
        self.wanted = wanted
        self._names: tuple[str, ...]
        if wanted.is_rubric and wanted.name:
            self.kind, self._names = "ratings", (wanted.name,)
        else:
            self.kind, self._names = sources(marts, wanted.name, wanted.rule)
        current = marts.select("datasets", kind=self.kind, is_current=True)
        self._version = next((row["version"] for row in current if row["subject"] in self._names), None)
        self._subject = {} if self.kind == "ratings" else find_subject(marts, wanted.name)
        # A line of a rubric is trusted once one person has graded this many texts.
        line = (
            marts.one("rubric_lines", subject=self._names[0], is_current=True)
            if self.kind == "ratings"
            else {}
        )
        self.quota: int = line.get("items_needed", 0)
        self.drawn: dict[Address, Row] = {}
        self._size = 0
        self._drawn_from: Row | None = None

    def draw_more(self, marts: Marts) -> bool:
        """Draws more questions, or returns False if the last draw already had them all.

        The marts lag behind the answers, so a draw may include answered items.
        """
        inputs = marts.one("internal.inputs")
        if inputs == self._drawn_from and len({address.item for address in self.drawn}) < self._size:
            return False
        self._size = 2 * self._size if inputs == self._drawn_from else self.wanted.size
        rows = draw_from(marts, self.kind, self._names, self.wanted.rule, self._size)
        self.drawn, self._drawn_from = {Address.of(row): row for row in rows}, inputs
        return True

    def has(self, address: Address) -> bool:
        """Whether a question is about this pile's subject, in any version."""
        return address.subject in self._names and address.kind == self.kind

    def own(self, answers: Sequence[Answer]) -> list[Answer]:
        rules = {address.rule_text for address in self.drawn}
        return [
            answer
            for answer in answers
            if self.has(answer.address)
            and answer.address.version == self._version
            and (not self.wanted.rule or answer.address.rule_text in rules)
        ]

    def progress(self, marts: Marts, answers: Sequence[Answer], labeler: str) -> Progress:
        if self.kind == "ratings":
            done = len({each.address.item for each in answers if each.person == person_of(labeler)})
            need = f"Each line needs one person's grades of {counted(self.quota, 'text')}"
            return Progress(f"{need}. You have graded {done:,}.", done, self.quota)

        best = marts.select("recommendations", "rank", **self._subject, rule_group=ALL_RULES)[0]
        built = set(marts.one("internal.inputs")["folder_keys"])
        counted_items = {each.address.item for each in answers if each.folder_key in built}
        fresh = len({each.address.item for each in answers} - counted_items)
        done = best["items"] - best["unlabelled"] + fresh
        is_lacking = lacks_evidence(best) and best["unlabelled"] > fresh
        more = max(best["sample_size"] - fresh, 1) if is_lacking else 0
        if is_lacking and best["labels_needed"]:
            need = f"A recommendation needs about {more:,} more."
        elif is_lacking:
            need = f"About {more:,} more will show how many a recommendation needs."
        elif lacks_evidence(best) and fresh:
            need = "The report says whether that is enough."
        elif best["is_within_budget"]:
            need = "That is enough for a recommendation."
        else:
            need = "The report says what else a recommendation needs."
        goal = done + more if is_lacking or best["is_within_budget"] else 0
        is_outdated = fresh >= (
            min(ITEMS_PER_REFRESH, best["sample_size"]) if is_lacking else ITEMS_PER_REFRESH
        )
        return Progress(f"{counted(done, 'item')} labelled. {need}", done, goal, is_outdated)
