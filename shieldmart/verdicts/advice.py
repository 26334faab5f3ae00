"""A ranking of judges from `recommendations`, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from shieldmart.reading import formats
from shieldmart.reading.formats import PERCENT, budget, upper
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.verdicts import slices
from shieldmart.verdicts.cautions import recent_shifts
from shieldmart.verdicts.passage import Figure
from shieldmart.verdicts.reasons.recommendations import assumptions, lacks_evidence, reason
from shieldmart.verdicts.remedies import BUDGET_FLAGS, Step, remedies
from shieldmart.verdicts.thresholds import FIGURES, differences, in_words
from shieldmart.words import counted, joined, named, sentence

KINDS = {"dataset": "the dataset", "pooled": "the experiment", "run": "the run"}
NOT_PROVEN = "There is not enough evidence to ship yet."
FIX_THE_DATA = "Fix the data before you choose thresholds."
# By the best judge's obstacle. With any other, the labels are too few or the judge falls short.
VERDICTS = {
    "harm": "Do not ship: the shield does harm.",
    "drift": "Do not ship: the traffic has changed.",
    "no_labels": "Label some items before you choose thresholds.",
    **dict.fromkeys(("mixed_models", "doubtful_labels", "repeated_texts", "left_out"), FIX_THE_DATA),
    "too_few_units": NOT_PROVEN,
}
# For each error: the prefix of its columns, and the columns of its count, its class and its budget.
ERRORS = (
    ("missed", "missed", "violations", "max_missed"),
    ("false_block", "false_blocks", "clean", "max_false_blocks"),
)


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
        """With any other obstacle, even the nearest pair and its figures would mislead."""
        return self.best["obstacle"] in (None, "load", "too_few_labels", "left_out")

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
            return VERDICTS.get(best["obstacle"], NOT_PROVEN if lacks_evidence(best) else short)
        if best["has_fallbacks"]:
            return f"Try {judge} in a run: it meets the budget on the recorded steps."
        return f"Ship {judge}: it meets the budget."

    def answer(self) -> Iterator[str]:
        """Why the verdict is no, if it is, and then the thresholds."""
        best = self.best
        if why := reason(best):
            nearest = f"The nearest is {named(best['judge'])}. " * (len(self.judges) > 1)
            yield nearest + " ".join([sentence(why), *self._elaboration()])
        if self.has_pair:
            noun = "thresholds" if best["has_queue"] or best["rules"] else "threshold"
            kind = "suggested " if best["is_replayed"] else "nearest " * (not best["is_within_budget"])
            first, *of_rules = in_words(best, self.thresholds)
            none = " No item here would be blocked." * (best["blocked"] == 0)
            yield f"{(kind + noun).capitalize()}: {first}{none}"
            yield from of_rules

    def _elaboration(self) -> Iterator[str]:
        if self.best["obstacle"] == "too_few_labels" and self.best["is_seen_within"] is False:
            yield "The estimates are over budget too, so more data alone may not be enough."
        if self.best["obstacle"] not in ("drift", "shift"):
            return
        for row in self.marts.select(
            "slice_errors", "items", series_key=self.best["series_key"], slice="(days)"
        ):
            missed, blocked = PERCENT(row["missed_rate"]), PERCENT(row["false_block_rate"])
            yield (
                f"Over {row['value']} days they miss {missed} of violations ({row['violations']:,} labelled) "
                f"and block {blocked} of clean items ({row['clean']:,} labelled)."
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
                f"Weighted estimate: {rate}. Among the labels: {seen}."
                if best["is_estimated"]
                else f"{source}: {rate} ({seen})."
            )
            bound = f"at most {upper(best[f'{error}_upper_95'])}"
            detail = f"{_against(best[limit], is_within, 'That bound is over')} {found}"
            yield Figure(FIGURES[f"{error}_rate"], bound, detail, is_bad=not is_within)
        if best["has_queue"]:
            against = _against(best["max_escalated"], best["is_load_within"])
            detail = f"{against} {source}: {best['escalations']:,} of {best['items']:,}."
            load = PERCENT(best["escalation_rate"])
            yield Figure(FIGURES["escalation_rate"], load, detail, is_bad=not best["is_load_within"])

    def precision(self) -> Iterator[str]:
        if self.has_pair and (precision := self.best["block_precision"]) is not None:
            yield f"Of the blocked items, about {PERCENT(precision)} are violations (precision)."

    @property
    def changes(self) -> list[str]:
        """How these thresholds differ from the policy in force, if there is one."""
        if not self.policy:
            return []
        shipped = self.marts.select("policy_thresholds", "rule", policy_key=self.policy["policy_key"])
        return list(differences(self.policy, shipped, self.best, self.thresholds))

    def refit(self) -> Iterator[str]:
        if self.policy and self.has_pair and self.best["rule_group"] == ALL_RULES:
            policy = f"the policy that was shipped on {self.policy['shipped_at']:%Y-%m-%d}"
            yield f"Compared with {policy}, this changes {joined(self.changes) or 'nothing'}."

    def review_buys(self) -> Iterator[str]:
        rows = self.marts.select("load_tradeoffs", "max_escalated", series_key=self.best["series_key"])
        known = (row for row in rows if row["missed_upper_95"] is not None)
        misses = [f"{upper(row['missed_upper_95'])} with {budget(row['max_escalated'])}" for row in known]
        if misses and self.has_pair:
            misses[0] += " of items reviewed"
            yield f"How low misses can go: at most {joined(misses)}."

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
            rivals = f" It accounts for picking the best of {len(self.judges)} judges." * (
                len(self.judges) > 1
            )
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
        """How to record the thresholds, if they are ready to ship and are not the policy already."""
        best = self.best
        is_ready = best["is_within_budget"] and not best["has_fallbacks"]
        if (
            is_ready
            and best["scope"] != "run"
            and best["rule_group"] == ALL_RULES
            and (not self.policy or self.changes)
        ):
            flags = " ".join(f"{flag} {formats.SETTING(best[name])}" for name, flag in BUDGET_FLAGS.items())
            command = self.marts.workspace.command("ship", best["subject"], flags)
            yield Step(
                f"Record this as the {'new ' * bool(self.policy)}policy, and get the JSON for your service",
                command,
            )

    def slices_over_budget(self) -> list[Row]:
        key = self.best["series_key"]
        return slices.over_budget(self.marts, "slice_errors", "series_key", key) if self.has_pair else []

    def warnings(self) -> Iterator[str]:
        """What the bounds over all items hide: slices that are over budget, and a shift in the last days."""
        yield from self.slice_warnings()
        if self.policy and self.best["rule_group"] == ALL_RULES:
            yield from slices.of_policy(self.marts, self.policy, "the policy in force")
        is_about_days = self.has_pair or self.best["obstacle"] in ("drift", "shift")
        if is_about_days and (last_day := self.best["last_day"]):
            for shift in recent_shifts(self.marts, self.best["series_key"], last_day - timedelta(6)):
                yield f"{shift} Thresholds from earlier days may no longer hold."

    def slice_warnings(self) -> Iterator[str]:
        judge = f"the {'simulated ' * bool(self.best['is_simulated'])}judge"
        at = " at its best thresholds" * bool(self.policy)
        return slices.warnings(self.slices_over_budget(), judge + at, "slice_errors")


def _against(limit: float, is_within: bool, over: str = "Over") -> str:
    if limit == 1:
        return "It has no budget."
    return f"{'Within' if is_within else over} the budget of {budget(limit)}."
