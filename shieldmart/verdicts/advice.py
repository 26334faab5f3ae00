"""A ranking of judges from `recommendations`, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from shieldmart.reading import formats
from shieldmart.reading.formats import PERCENT, budget, upper
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.verdicts.passage import Figure
from shieldmart.verdicts.reasons.recommendations import assumptions, reason
from shieldmart.verdicts.remedies import BUDGET_FLAGS, Step, remedies
from shieldmart.verdicts.thresholds import FIGURES, differences, in_words
from shieldmart.words import counted, joined, named, sentence

KINDS = {"dataset": "the dataset", "pooled": "the experiment", "run": "the run"}
FIX_THE_DATA = "Fix the data before you choose thresholds."
# By the best judge's obstacle. Any other means that the judge falls short.
VERDICTS = {
    "harm": "Do not ship: the shield does harm.",
    "drift": "Do not ship: the traffic has changed.",
    "no_labels": "Label some items before you choose thresholds.",
    **dict.fromkeys(("mixed_models", "doubtful_labels", "repeated_texts", "left_out"), FIX_THE_DATA),
    **dict.fromkeys(
        ("uneven_labels", "one_class", "too_few_labels", "too_few_units"),
        "There is not enough evidence to ship yet.",
    ),
}
# For each error: the prefix of its columns, and the columns of its count, its class and its budget.
ERRORS = (
    ("missed", "missed", "violations", "max_missed"),
    ("false_block", "false_blocks", "clean", "max_false_blocks"),
)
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
        rule = self.best["rule_group"]
        part = "" if rule == ALL_RULES else f"the rule {named(rule)} of "
        return f"{part}{KINDS[self.best['scope']]} {named(self.best['subject'])}"

    @property
    def has_pair(self) -> bool:
        """For a judge that gives no answers or has no skill, even the nearest pair would mislead."""
        return self.best["obstacle"] in (None, "load", "too_few_labels", "left_out", "drift")

    @property
    def thresholds(self) -> list[Row]:
        return self.marts.select("rule_thresholds", "rule", series_key=self.best["series_key"])

    @property
    def policy(self) -> Row:
        """The policy in force, or an empty dict."""
        return self.marts.one(
            "policies", scope=self.best["scope"], subject=self.best["subject"], is_current=True
        )

    def verdict(self) -> str:
        best, has_rivals = self.best, len(self.judges) > 1
        judge = f"the judge {named(best['judge'])}" if has_rivals else "this judge"
        if not best["is_within_budget"]:
            short = "No judge meets the budget." if has_rivals else "This judge does not meet the budget."
            return VERDICTS.get(best["obstacle"], short)
        if best["has_fallbacks"]:
            return f"Try {judge} in a run: it meets the budget on the recorded steps."
        return f"Ship {judge}: it meets the budget."

    def answer(self) -> Iterator[str]:
        """Why the verdict is no, if it is, and then the thresholds."""
        best = self.best
        if why := reason(best):
            nearest = f"The nearest is {named(best['judge'])}. " * (len(self.judges) > 1)
            yield nearest + " ".join([sentence(why), *self._drift()])
        if self.has_pair:
            noun = "thresholds" if best["has_queue"] or best["rules"] else "threshold"
            kind = "suggested " if best["is_replayed"] else "nearest " * (not best["is_within_budget"])
            first, *of_rules = in_words(best, self.thresholds)
            none = " No item here would be blocked." * (best["blocked"] == 0)
            yield f"{(kind + noun).capitalize()}: {first}{none}"
            yield from of_rules

    def _drift(self) -> Iterator[str]:
        if self.best["obstacle"] != "drift":
            return
        for row in self.marts.select(
            "slice_errors", "items", series_key=self.best["series_key"], slice="(days)"
        ):
            missed, blocked = PERCENT(row["missed_rate"]), PERCENT(row["false_block_rate"])
            yield (
                f"Over {row['value']} days they miss {missed} of violations and block {blocked} of clean "
                "items."
            )

    def figures(self) -> Iterator[Figure]:
        """The miss rate, the false block rate and, with a review queue, the review load."""
        best = self.best
        if not self.has_pair:
            return
        source = "In the replay" if best["is_replayed"] else "Seen"
        for error, count, total, limit in ERRORS:
            rate, is_within = PERCENT(best[f"{error}_rate"]), best[f"is_{error}_within"]
            seen = f"{best[count]:,} of {best[total]:,}"
            found = (
                f"Estimated: {rate} ({seen} labelled, before weighting)."
                if best["is_estimated"]
                else f"{source}: {rate} ({seen})."
            )
            bound = f"at most {upper(best[f'{error}_upper_95'])}"
            detail = f"{_against(best[limit], is_within)} {found}"
            yield Figure(FIGURES[f"{error}_rate"], bound, detail, is_bad=not is_within)
        if best["has_queue"]:
            against = _against(best["max_escalated"], best["is_load_within"])
            detail = f"{against} {source}: {best['escalations']:,} of {best['items']:,}."
            load = PERCENT(best["escalation_rate"])
            yield Figure(FIGURES["escalation_rate"], load, detail, is_bad=not best["is_load_within"])

    def precision(self) -> Iterator[str]:
        if self.has_pair and (precision := self.best["block_precision"]) is not None:
            yield f"Of the blocked items, {PERCENT(precision)} are violations (precision)."

    def refit(self) -> Iterator[str]:
        """How these thresholds differ from the policy in force."""
        if not (self.policy and self.has_pair and self.best["rule_group"] == ALL_RULES):
            return
        shipped = self.marts.select("policy_thresholds", "rule", policy_key=self.policy["policy_key"])
        changes = list(differences(self.policy, shipped, self.best, self.thresholds))
        policy = f"the policy that was shipped on {self.policy['shipped_at']:%Y-%m-%d}"
        yield f"Compared with {policy}, this changes {joined(changes) or 'nothing'}."

    def review_buys(self) -> Iterator[str]:
        rows = self.marts.select("load_tradeoffs", "max_escalated", series_key=self.best["series_key"])
        known = (row for row in rows if row["missed_upper_95"] is not None)
        misses = [f"{upper(row['missed_upper_95'])} with {budget(row['max_escalated'])}" for row in known]
        if misses and self.has_pair:
            misses[0] += " of items reviewed"
            yield f"What review buys: the bound on the miss rate is {joined(misses)}."

    def price(self) -> Iterator[str]:
        if (cost := self.best["cost_per_1000_usd"]) is not None:
            yield f"The judge costs {formats.price(cost)} for 1,000 items."
        if self.best["latency_ms_p50"] is not None:
            median, slow = (formats.milliseconds(self.best[f"latency_ms_{at}"]) for at in ("p50", "p95"))
            yield f"Its median latency is {median}, and its 95th percentile is {slow}."

    def small_print(self) -> Iterator[str]:
        """What the figures rest on."""
        best = self.best
        judge = named(best["judge"]) + " (a simulated judge)" * bool(best["is_simulated"])
        yield (
            f"This uses the scores of {judge} on {counted(best['items'], 'item')} of {self.subject}: "
            f"{best['violations']:,} labelled as violations and {best['clean']:,} as clean."
        )
        if best["model_in_use"]:
            yield (
                f"It covers only the model now in use, {named(best['model_in_use'])}, and leaves out "
                f"{counted(best['replaced_model_items'], 'item')} that earlier models scored."
            )
        if self.has_pair:
            yield from self._certainty()
        yield from map(sentence, assumptions(best))

    def _certainty(self) -> Iterator[str]:
        best = self.best
        if best["is_replayed"]:
            yield (
                'Each "at most" is a 95% confidence bound from a replay. It may be optimistic, because these '
                "thresholds were picked as the best of many."
            )
        else:
            rivals = f" It allows for picking the best of {len(self.judges)} judges." * (len(self.judges) > 1)
            yield f'Each "at most" is a 95% confidence bound, for new items that are like these.{rivals}'
        if best["unanswered"] and best["has_queue"]:
            yield (
                f"The bound on misses holds only if no unanswered item is allowed. The judge left "
                f"{counted(best['unanswered'], 'item')} unanswered, with "
                f"{counted(best['unanswered_violations'], 'labelled violation')} among them."
            )

    def remedies(self) -> Iterator[Step]:
        return remedies(self.best, self.marts.workspace)

    def shipping(self) -> Iterator[Step]:
        """How to record the thresholds, if they are ready to ship and no policy is in force."""
        best = self.best
        is_ready = best["is_within_budget"] and not best["has_fallbacks"]
        if is_ready and best["scope"] != "run" and best["rule_group"] == ALL_RULES and not self.policy:
            flags = " ".join(f"{flag} {formats.SETTING(best[name])}" for name, flag in BUDGET_FLAGS.items())
            command = self.marts.workspace.command("ship", best["subject"], flags)
            yield Step("Record this as the policy, and get the JSON for your service", command)

    def slices_over_budget(self) -> list[Row]:
        sql = """
            from slice_errors where series_key = ? and (is_over_missed or is_over_false_blocks)
            and slice != '(days)'
            order by greatest(missed_at_least, false_blocks_at_least) desc, slice, value
        """
        return self.marts.rows(sql, self.best["series_key"]) if self.has_pair else []

    def slice_warnings(self) -> Iterator[str]:
        rows, where = self.slices_over_budget(), f"In {named(self.best['subject'])}"
        judge = f"the {'simulated ' * bool(self.best['is_simulated'])}judge"
        for row in rows[:MOST_SLICES]:
            missed = f"misses {row['missed']:,} of {row['violations']:,} violations"
            blocked = f"blocks {row['false_blocks']:,} of {row['clean']:,} clean items"
            errors = [missed] * bool(row["is_over_missed"]) + [blocked] * bool(row["is_over_false_blocks"])
            yield f"{where}, {judge} is over budget {slice_in_words(row)}: it {joined(errors)}."
        if rest := rows[MOST_SLICES:]:
            yield f"{where}, {judge} is over budget in {counted(len(rest), 'more slice')}. See slice_errors."


def slice_in_words(row: Row) -> str:
    words = {"(days)": "over {value} days", "(rule)": "among the violations of {value}"}
    return words.get(row["slice"], "where {slice} is {value}").format(**row)


def _against(limit: float, is_within: bool) -> str:
    if limit == 1:
        return "It has no budget."
    return f"{'Within' if is_within else 'Over'} the budget of {budget(limit)}."
