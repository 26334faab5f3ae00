"""A ranking of judges from `recommendations`, in words."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from shieldmart.reading import formats
from shieldmart.reading.formats import COUNT, PERCENT, budget, exact, rounded_up, upper
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.verdicts.reasons.recommendations import caveat, reason
from shieldmart.words import counted

KINDS = {"dataset": "the dataset", "pooled": "the experiment", "run": "the run"}
SCALES = {"probability": "", "percent": " Scores are from 0 to 100.", "logit": " Scores are log-odds."}
LACK_OF_LABELS = ("no_labels", "uneven_labels", "one_class", "too_few_labels")
MOST_SLICES = 5


@dataclass(frozen=True)
class Step:
    """Something to do next."""

    words: str
    command: str = ""

    def __str__(self) -> str:
        return f"{self.words}: {self.command}" if self.command else self.words


@dataclass(frozen=True)
class Advice:
    marts: Marts
    judges: list[Row]  # of the same items, best first

    @property
    def best(self) -> Row:
        return self.judges[0]

    @property
    def subject(self) -> str:
        rule = "" if self.best["rule_group"] == ALL_RULES else f"the rule {self.best['rule_group']} of "
        return f"{rule}{KINDS[self.best['scope']]} {self.best['subject']}"

    @property
    def has_pair(self) -> bool:
        """For a judge that is silent or useless, even the nearest pair would mislead."""
        return self.best["obstacle"] in (None, "load", "too_few_labels", "left_out")

    def verdict(self) -> str:
        best, judge = self.best, formats.judge(self.best["judge"], self.best["is_simulated"])
        if best["is_within_budget"]:
            return f"{'Try' if best['has_fallbacks'] else 'Ship'} {judge} for {self.subject}."
        if best["obstacle"] == "harm":
            return f"Do not ship {judge} for {self.subject}."
        if len(self.judges) > 1:
            judges = f"the {len(self.judges)} judges of {self.subject}"
            return f"At this budget, ship none of {judges}. The nearest is {judge}."
        if best["is_replayed"] and self.has_pair:
            pair = f"{exact(best['t_allow'])}/{exact(best['t_block'])}"
            if not best["is_load_within"]:
                pair += f", though it sends {PERCENT(best['escalation_rate'])} of the steps to a person"
            return (
                f"At this budget, no pair is proven for {judge} on {self.subject}. The one to try is {pair}."
            )
        return f"At this budget, no pair can be recommended for {judge} on {self.subject}."

    def in_brief(self) -> list[str]:
        """The lines that go with the verdict."""
        return [*self.answer(), *(self._rates() if self.has_pair else ()), *self.small_print()]

    def answer(self) -> Iterator[str]:
        best = self.best
        if best["obstacle"]:
            yield f"Why not: {reason(best)}."
        if self.has_pair:
            name = "Pair" if best["is_within_budget"] else "Nearest pair"
            safe, risky = ("over", "under") if best["is_high_safe"] else ("under", "over")
            rest = "a score equal to it" if best["t_allow"] == best["t_block"] else "the rest"
            yield (
                f"{'Suggested pair' if best['is_replayed'] else name}: allow a score {safe} "
                f"{exact(best['t_allow'])}, block one {risky} {exact(best['t_block'])}, and send {rest} "
                f"to a person.{SCALES[best['scale']]}"
            )

    def small_print(self) -> Iterator[str]:
        if self.has_pair:
            yield from self._certainty()
        if self.best["model_in_use"]:
            yield (
                f"This is about the model now in use, {self.best['model_in_use']}. It leaves out "
                f"{counted(self.best['replaced_model_items'], 'item')} that earlier models scored."
            )
        if note := caveat(self.best):
            yield f"Note that {note}."

    def basis(self) -> str:
        best = self.best
        return (
            f"Of {counted(best['items'], 'item')}, {best['violations']:,} are labelled as violations and "
            f"{best['clean']:,} as clean. The budget is {budget(best['max_missed'])} of violations missed, "
            f"{budget(best['max_false_blocks'])} of clean items blocked, and "
            f"{budget(best['max_escalated'])} of all items sent to a person."
        )

    def _rates(self) -> Iterator[str]:
        """A line for each of the three things that the pair does."""
        best = self.best
        ends = {True: ".", False: ": over budget."}
        missed = share(best, "missed_rate", "missed", "violations", "violations")
        bound = upper(best["missed_upper_95"])
        yield f"  It lets through {missed}, and at most {bound}{ends[best['is_missed_within']]}"
        blocked = share(best, "false_block_rate", "false_blocks", "clean", "clean items")
        bound = upper(best["false_block_upper_95"])
        yield f"  It wrongly blocks {blocked}, and at most {bound}{ends[best['is_false_block_within']]}"
        load = share(best, "escalation_rate", "escalations", "items", "items")
        yield f"  It sends {load} to a person{ends[best['is_load_within']]}"

    def _certainty(self) -> Iterator[str]:
        if self.best["is_replayed"]:
            yield 'Each "at most" is a 95% bound for one pair. Picking the best of many can flatter it.'
        else:
            yield 'Each "at most" holds with 95% confidence, on new items that are drawn like these.'
        if len(self.judges) > 1:
            yield f"The bounds allow for picking the best of {len(self.judges)} judges."
        if self.best["unanswered"]:
            yield (
                f"The bound on misses holds only if no unanswered item is allowed. The judge left "
                f"{counted(self.best['unanswered'], 'item')} unanswered, with "
                f"{counted(self.best['unanswered_violations'], 'labelled violation')} among them."
            )

    def remedies(self) -> Iterator[Step]:
        best = self.best
        if best["obstacle"] == "harm":
            yield Step("Find the cause in the episodes, mend it, and record a new run with the shield on.")
        if best["obstacle"] == "unanswered":
            yield Step("Get the judge to answer, and import its scores again.")
        if best["obstacle"] == "no_skill":
            yield Step(
                "Try another judge. If a high score means that an item is fine, import with --high-is-safe."
            )
        if best["obstacle"] == "left_out":
            yield Step("Mend the lines that the mart data_quality lists, and import again.")
        if best["obstacle"] == "mixed_models":
            yield Step("Import the file again with --time, or with the rows of one model alone.")
        if best["obstacle"] == "doubtful_labels":
            yield Step(
                "Import the file again, and declare each value with --positive, --negative or --unlabelled."
            )
        if best["obstacle"] == "repeated_texts":
            yield Step(
                "Import the file again with --cluster. Name the text's column if a repeat is one item seen "
                "again, or the id's column if each row is a message of its own."
            )
        if best["obstacle"] == "too_few_units":
            yield Step("Get labels for more episodes, or for items that have no cluster in common.")
        if best["obstacle"] in LACK_OF_LABELS and best["unlabelled"]:
            yield self._sample_to_label()
        elif best["obstacle"] in LACK_OF_LABELS:
            needs = {"violations": best["violations_needed"], "clean items": best["clean_needed"]}
            more = " and ".join(f"{COUNT(count)} more {noun}" for noun, count in needs.items() if count)
            get = (
                "Get labels for"
                if best["scope"] == "dataset"
                else "Record episodes on new seeds or tasks, with"
            )
            yield Step(f"{get} at least {more or 'one violation and one clean item'}.")
        if best["is_only_over_budget"]:
            yield Step("Accept what this pair does", " ".join(self._looser_flags()))
        if best["is_only_over_budget"] and not best["is_load_within"] and best["missed_budget_at_load"]:
            yield Step(
                "Keep the load, and accept more misses",
                f"--max-missed {rounded_up(best['missed_budget_at_load']):g}",
            )

    def _sample_to_label(self) -> Step:
        best = self.best
        wanted, unlabelled, drawn = best["labels_needed"], best["unlabelled"], best["sample_size"]
        command = self.marts.workspace.command(f"sample {shlex.quote(best['subject'])} --size {drawn}")
        if not wanted:
            return Step(f"Label {counted(drawn, 'item')} to start with", command)
        lacking = f" (only {unlabelled:,} lack one, so record more items too)" * (unlabelled < wanted)
        is_wider = drawn > min(wanted, unlabelled)
        others = " of these items, which takes a larger sample of the whole dataset" * is_wider
        return Step(f"Get at least {counted(wanted, 'more label')}{others}{lacking}", command)

    def _looser_flags(self) -> Iterator[str]:
        for limit, flag, column in [
            ("missed", "--max-missed", "missed_upper_95"),
            ("false_block", "--max-false-blocks", "false_block_upper_95"),
            ("load", "--max-escalated", "escalation_rate"),
        ]:
            if not self.best[f"is_{limit}_within"]:
                yield f"{flag} {rounded_up(self.best[column]):g}"

    def slices_over_budget(self) -> list[Row]:
        sql = """
            from slice_errors where series_key = ? and (is_over_missed or is_over_false_blocks)
            order by greatest(missed_at_least, false_blocks_at_least) desc, slice, value
        """
        return self.marts.rows(sql, self.best["series_key"]) if self.has_pair else []

    def slice_warnings(self) -> Iterator[str]:
        rows, where = self.slices_over_budget(), f"In {self.best['subject']}"
        pair = f"the pair of {formats.judge(self.best['judge'], self.best['is_simulated'])}"
        for row in rows[:MOST_SLICES]:
            errors = {
                f"lets through {row['missed']:,} of {row['violations']:,} violations": row["is_over_missed"],
                f"blocks {row['false_blocks']:,} of {row['clean']:,} clean items": row[
                    "is_over_false_blocks"
                ],
            }
            does = " and ".join(words for words, is_over in errors.items() if is_over)
            yield f"{where}, where {row['slice']} is {row['value']}, {pair} {does}: surely over budget."
        if rest := rows[MOST_SLICES:]:
            yield f"{where}, {pair} is over budget in {counted(len(rest), 'more slice')}. See slice_errors."


def share(row: Row, rate: str, count: str, total: str, noun: str) -> str:
    if row["is_estimated"] and total != "items":
        return f"an estimated {PERCENT(row[rate])} of {noun} ({row[count]:,} of the {row[total]:,} labelled)"
    return f"{PERCENT(row[rate])} of {noun} ({row[count]:,} of {row[total]:,})"
