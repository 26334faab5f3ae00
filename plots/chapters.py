"""The report's topics, each with its sections, in the order in which a reader should meet them."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from shieldmart.notices import warn
from shieldmart.plots.charts import Chart, fonts
from shieldmart.plots.sections import Section, Topic, Verdict
from shieldmart.plots.subjects import QUESTIONS
from shieldmart.reading.formats import text
from shieldmart.reading.marts import Marts

Drawing = TypeVar("Drawing")
NOUNS = {
    "runs": "Experiment",
    "predictions": "Dataset",
    "reviews": "Gate",
    "ratings": "Grades",
    "cases": "Suite",
    "reference": "Compared with",
    "labelers": "Labelers",
    "records": "Records",
}
BADGES = {
    "harm": "Broken or worse",
    "no": "Falls short",
    "unsure": "Not proven",
    "yes": "Holds",
    "plain": "Measured",
}
NEWEST_FIRST = """
    select kind, subject as name, recorded_at as since from datasets
    where is_current and list_contains($1, kind)
    union all
    select 'runs', subject, if($3, 'infinity', newest_run_at) from experiments where subject = $2
    order by since desc, kind, name
"""


@dataclass(frozen=True)
class Chapter:
    topic: Topic
    is_drawable: bool = True

    @cached_property
    def sections(self) -> list[Section]:
        """A fault in one topic must not cost the others their report."""
        try:
            sections = [ask(self.topic) for ask in QUESTIONS[self.topic.kind]]
        except Exception:
            _print_fault(self)
            return [self._apology]
        if self.is_drawable:
            return sections
        in_words = (replace(section, explorer=None, charts=(), cases={}, tables=()) for section in sections)
        return [*in_words, self._apology]

    @property
    def _apology(self) -> Section:
        words = (
            f"{self.title} could not be drawn, through a fault of Shieldmart's. Its figures are in the marts."
        )
        return Section("What is missing here?", verdict=Verdict("unsure", words), warnings=[words])

    @property
    def title(self) -> str:
        return f"{NOUNS[self.topic.kind]} {self.topic.name}".strip()

    @cached_property
    def verdict(self) -> Verdict:
        harms = [Verdict("harm", harm) for section in self.sections for harm in section.harms]
        verdicts = [section.verdict for section in self.sections if section.verdict]
        return [*harms, *verdicts, Verdict("unsure", f"Nothing in {self.topic.name} can be measured.")][0]

    @property
    def is_doubted(self) -> bool:
        """Good news that comes with a warning must not look like good news."""
        return self.verdict.tone == "yes" and bool(self.warnings)

    @property
    def look(self) -> tuple[str, str]:
        """Its tone, and a word for it."""
        if self.is_doubted:
            return "unsure", "Holds, with warnings"
        return self.verdict.tone, BADGES[self.verdict.tone]

    @property
    def answers(self) -> list[Section]:
        """The verdict's own section comes first."""
        answered = [section for section in self.sections if section.has_answer]
        return sorted(answered, key=lambda section: (not section.harms, not section.verdict))

    def sentences(self, section: Section) -> list[str]:
        """What a section says beside the headline. A harm takes the place of its verdict."""
        lead = section.harms or ([section.verdict.words] if section.verdict else [])
        return [sentence for sentence in [*lead, *section.answer] if sentence != self.verdict.words]

    @property
    def warnings(self) -> list[str]:
        return [warning for section in self.sections for warning in [*section.harms, *section.warnings]]

    @property
    def charts(self) -> list[Chart]:
        return [chart for section in self.sections for chart in section.charts]


def chapters(marts: Marts) -> list[Chapter]:
    """Harm leads, and then what is newest, or the experiment that was asked for."""
    found = map(Chapter, all_topics(marts))
    telling = [chapter for chapter in found if chapter.topic.kind != "records" or chapter.warnings]
    return sorted(telling, key=lambda chapter: chapter.verdict.tone != "harm")


def drawn(reported: list[Chapter], draw: Callable[[list[Chapter]], Drawing]) -> tuple[list[Chapter], Drawing]:
    """The chapters as they were drawn, and the drawing. One that cannot be drawn keeps only its words."""

    def tried_alone(chapter: Chapter) -> Chapter:
        try:
            draw([chapter])
        except Exception:
            _print_fault(chapter)
            return replace(chapter, is_drawable=False)
        return chapter

    try:
        return reported, draw(reported)
    except Exception:
        reported = list(map(tried_alone, reported))
    return reported, draw(reported)


def _print_fault(chapter: Chapter) -> None:
    warn(f"{text(chapter.title)} could not be drawn.\n{traceback.format_exc()}")


def all_topics(marts: Marts) -> Iterator[Topic]:
    experiment, is_wanted = marts.experiment["subject"], marts.wanted is not None
    for row in marts.rows(NEWEST_FIRST, tuple(QUESTIONS), experiment, is_wanted):
        yield Topic(marts, row["kind"], row["name"])
    if regression := marts.one("regressions"):
        yield Topic(marts, "reference", regression["reference"])
    if marts.one("labelers", classed_by="name"):
        yield Topic(marts, "labelers", "")
    yield Topic(marts, "records", "")


def other_experiments(marts: Marts) -> dict[str, Topic]:
    """By name, with a word where the shield does harm."""
    harmful = {row["subject"] for row in marts.select("recommendations", scope="pooled", obstacle="harm")}
    names = (row["subject"] for row in marts.select("experiments") if row != marts.experiment)
    return {
        name + " (the shield does harm)" * (name in harmful): Topic(marts, "runs", name) for name in names
    }


def warnings(reported: list[Chapter]) -> list[str]:
    return list(dict.fromkeys(text(warning) for chapter in reported for warning in chapter.warnings))


def font_warnings(reported: list[Chapter]) -> list[str]:
    lacking = {chart.name: fonts.undrawable(chart) for chapter in reported for chart in chapter.charts}
    return [
        f"No installed font has letters such as {' '.join(letters[:8])}, so {name}.png shows boxes. "
        "The page is not affected. Install one, such as Noto, and delete Matplotlib's font cache."
        for name, letters in lacking.items()
        if letters
    ]
