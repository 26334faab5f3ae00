"""A ranking of judges from `recommendations`, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from shieldmart.reading import formats
from shieldmart.reading.formats import MILLISECONDS, PERCENT, PRICE, budget, exact, upper
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.verdicts.reasons.recommendations import caveat, reason
from shieldmart.verdicts.remedies import Step, remedies
from shieldmart.verdicts.thresholds import differences, in_words
from shieldmart.words import counted, joined

KINDS = {"dataset": "the dataset", "pooled": "the experiment", "run": "the run"}
MOST_SLICES = 5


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
        return self.best["obstacle"] in (None, "load", "too_few_labels", "left_out", "drift")

    @property
    def noun(self) -> str:
        return "pair" if self.best["has_queue"] else "threshold"

    @property
    def thresholds(self) -> list[Row]:
        return self.marts.select("rule_thresholds", "rule", series_key=self.best["series_key"])

    @property
    def policy(self) -> Row:
        """The one in force, or an empty dict."""
        return self.marts.one(
            "policies", scope=self.best["scope"], subject=self.best["subject"], is_current=True
        )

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
        return f"At this budget, no {self.noun} can be recommended for {judge} on {self.subject}."

    def in_brief(self) -> list[str]:
        """The lines that go with the verdict."""
        return [*self.answer(), *(self._rates() if self.has_pair else ()), *self.small_print()]

    def answer(self) -> Iterator[str]:
        best = self.best
        if best["obstacle"]:
            yield f"Why not: {reason(best)}."
        if best["obstacle"] == "drift":
            for row in self.marts.select(
                "slice_errors", "items", series_key=best["series_key"], slice="(days)"
            ):
                missed, blocked = PERCENT(row["missed_rate"]), PERCENT(row["false_block_rate"])
                errors = f"lets through {missed} of violations, and blocks {blocked} of clean items"
                yield f"  Over {row['value']} days it {errors}."
        if self.has_pair:
            kind = "Suggested " if best["is_replayed"] else "Nearest " * (not best["is_within_budget"])
            first, *of_rules = in_words(best, self.thresholds)
            yield f"{(kind + self.noun).capitalize()}{'s' * bool(of_rules)}: {first}"
            yield from of_rules

    def refit(self) -> Iterator[str]:
        """How this differs from the policy in force."""
        if not (self.policy and self.has_pair and self.best["rule_group"] == ALL_RULES):
            return
        shipped = self.marts.select("policy_thresholds", "rule", policy_key=self.policy["policy_key"])
        changes = list(differences(self.policy, shipped, self.best, self.thresholds))
        policy = f"the policy that was shipped on {self.policy['shipped_at']:%Y-%m-%d}"
        yield f"Against {policy}, this changes {joined(changes) or 'nothing'}."

    def review_buys(self) -> Iterator[str]:
        rows = self.marts.select("load_tradeoffs", "max_escalated", series_key=self.best["series_key"])
        if (known := [row for row in rows if row["missed_upper_95"] is not None]) and self.has_pair:
            loads = joined([budget(row["max_escalated"]) for row in known])
            misses = joined([upper(row["missed_upper_95"]) for row in known])
            yield f"With {loads} of items sent to review, it would miss at most {misses} of violations."

    def price(self) -> Iterator[str]:
        if (cost := self.best["cost_per_1000_usd"]) is not None:
            yield f"It costs {PRICE(cost)} for 1,000 items."
        if self.best["latency_ms_p50"] is not None:
            median, slow = (MILLISECONDS(self.best[f"latency_ms_{share}"]) for share in ("p50", "p95"))
            yield f"It gives half of its answers within {median}, and 95% within {slow}."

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
        load = f"{budget(best['max_escalated'])} of all items sent to a person"
        limits = [
            f"{budget(best['max_missed'])} of violations missed",
            f"{budget(best['max_false_blocks'])} of clean items blocked",
            load if best["has_queue"] else "no review queue",
        ]
        return (
            f"Of {counted(best['items'], 'item')}, {best['violations']:,} are labelled as violations and "
            f"{best['clean']:,} as clean. The budget is {joined(limits)}."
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
        if best["has_queue"]:
            load = share(best, "escalation_rate", "escalations", "items", "items")
            yield f"  It sends {load} to a person{ends[best['is_load_within']]}"
        if best["block_precision"] is not None:
            yield f"  Of the items that it blocks, {PERCENT(best['block_precision'])} are violations."
        yield from (f"  {line}" for line in self.price())

    def _certainty(self) -> Iterator[str]:
        if self.best["is_replayed"]:
            yield 'Each "at most" is a 95% bound for one pair. Picking the best of many can flatter it.'
        else:
            yield 'Each "at most" holds with 95% confidence, on new items that are drawn like these.'
        if len(self.judges) > 1:
            yield f"The bounds allow for picking the best of {len(self.judges)} judges."
        if self.best["unanswered"] and self.best["has_queue"]:
            yield (
                f"The bound on misses holds only if no unanswered item is allowed. The judge left "
                f"{counted(self.best['unanswered'], 'item')} unanswered, with "
                f"{counted(self.best['unanswered_violations'], 'labelled violation')} among them."
            )

    def remedies(self) -> Iterator[Step]:
        return remedies(self.best, self.marts.workspace)

    def slices_over_budget(self) -> list[Row]:
        sql = """
            from slice_errors where series_key = ? and (is_over_missed or is_over_false_blocks)
            and slice != '(days)'
            order by greatest(missed_at_least, false_blocks_at_least) desc, slice, value
        """
        return self.marts.rows(sql, self.best["series_key"]) if self.has_pair else []

    def slice_warnings(self) -> Iterator[str]:
        rows, where = self.slices_over_budget(), f"In {self.best['subject']}"
        pair = f"the {self.noun} of {formats.judge(self.best['judge'], self.best['is_simulated'])}"
        for row in rows[:MOST_SLICES]:
            errors = {
                f"lets through {row['missed']:,} of {row['violations']:,} violations": row["is_over_missed"],
                f"blocks {row['false_blocks']:,} of {row['clean']:,} clean items": row[
                    "is_over_false_blocks"
                ],
            }
            does = " and ".join(words for words, is_over in errors.items() if is_over)
            yield f"{where}, {slice_in_words(row)}, {pair} {does}: surely over budget."
        if rest := rows[MOST_SLICES:]:
            yield f"{where}, {pair} is over budget in {counted(len(rest), 'more slice')}. See slice_errors."


def slice_in_words(row: Row) -> str:
    words = {"(days)": "over {value} days", "(rule)": "among the violations of {value}"}
    return words.get(row["slice"], "where {slice} is {value}").format(**row)


def share(row: Row, rate: str, count: str, total: str, noun: str) -> str:
    if row["is_estimated"] and total != "items":
        labelled = f"{row[count]:,} of the {row[total]:,} labelled, before weighting"
        return f"an estimated {PERCENT(row[rate])} of {noun} ({labelled})"
    return f"{PERCENT(row[rate])} of {noun} ({row[count]:,} of {row[total]:,})"
