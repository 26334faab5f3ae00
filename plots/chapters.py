"""The report's topics, each with its sections, in the order in which a reader should meet them."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from shieldmart.notices import warn
from shieldmart.plots.charts import Chart, fonts
from shieldmart.plots.sections import Alert, Section, Topic, Verdict
from shieldmart.plots.subjects import QUESTIONS
from shieldmart.reading.formats import text
from shieldmart.reading.marts import Marts, Row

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
    "harm": "Needs action",
    "no": "Falls short",
    "unsure": "Not proven",
    "yes": "Passes",
    "plain": "Measured",
}
MOST_FIRST_WARNINGS = 3
NO_EVIDENCE: Row = {"glance": None, "explorer": None, "charts": (), "cases": {}, "tables": ()}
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
        in_words = (replace(section, **NO_EVIDENCE) for section in sections)
        return [*in_words, self._apology]

    @property
    def _apology(self) -> Section:
        words = (
            f"{self.title} could not be drawn, because of a bug in Shieldmart. Its figures are in the marts."
        )
        return Section("What is missing here?", verdict=Verdict("unsure", words), warnings=[words])

    @property
    def title(self) -> str:
        return f"{NOUNS[self.topic.kind]} {self.topic.name}".strip()

    @property
    def is_simulated(self) -> bool:
        return any(section.is_simulated for section in self.sections)

    @property
    def caption(self) -> str:
        """The title, for a place where the verdict stands without the figures."""
        return self.title + " (a simulated judge)" * self.is_simulated

    @cached_property
    def verdict(self) -> Verdict:
        lead = self.ordered[0]
        if lead.harms:
            return Verdict("harm", lead.harms[0])
        return lead.verdict or Verdict("unsure", "Nothing here can be measured.")

    @cached_property
    def ordered(self) -> list[Section]:
        """Sections with harm come first, and then the first section that has a verdict."""
        deciding = next((section for section in self.sections if section.verdict), None)
        return sorted(self.sections, key=lambda section: (not section.harms, section is not deciding))

    @property
    def is_doubted(self) -> bool:
        """Good news that comes with a warning must not look like good news."""
        return self.verdict.tone == "yes" and bool(self.warnings)

    @property
    def look(self) -> tuple[str, str]:
        """The badge's tone and its words."""
        if self.is_doubted:
            return "unsure", "Passes, with warnings"
        return self.verdict.tone, BADGES[self.verdict.tone]

    def verdicts(self, section: Section) -> list[str]:
        """A section's harms, or else its verdict, without the one that is the headline."""
        found = section.harms or ([section.verdict.words] if section.verdict else [])
        return [words for words in found if words != self.verdict.words]

    @property
    def alerts(self) -> list[Alert]:
        return [alert for section in self.sections for alert in section.alerts]

    @cached_property
    def first_warnings(self) -> list[str]:
        """The warnings that qualify good news. They go under the headline, and not in their sections."""
        found = [warning for section in self.ordered for warning in section.warnings]
        return found[:MOST_FIRST_WARNINGS] if self.is_doubted else []

    @cached_property
    def warnings(self) -> list[str]:
        """Every harm and warning, for latest.json."""
        found = [alert.words for alert in self.alerts]
        for section in self.ordered:
            doubted = (finding for finding in section.findings if finding.doubt)
            found += section.warnings
            found += [f"{self.title}, {finding.subject.lower()}. {finding.caution}" for finding in doubted]
        return [*(harm for section in self.sections for harm in section.harms), *found]

    @property
    def charts(self) -> list[Chart]:
        return [chart for section in self.sections for chart in section.charts]


def chapters(marts: Marts) -> list[Chapter]:
    """Chapters with harm come first. Then comes the experiment that was asked for, and then the newest."""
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
    """The experiments that are not reported, by name. The name says if the shield does harm."""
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
