"""`ship`: which policy is recorded, and the JSON that a service loads."""

import json
import math
from collections.abc import Mapping
from datetime import datetime

from shieldmart.errors import ShieldmartError, UsageError
from shieldmart.notices import PROGRESS, warn
from shieldmart.reading.documents import shown
from shieldmart.reading.formats import exact, text
from shieldmart.reading.marts import ALL_RULES, Marts, Row
from shieldmart.store import records
from shieldmart.store.policies import BUDGETS, COLUMNS, EVIDENCE, Thresholds, store_policy
from shieldmart.verdicts.advice import Advice
from shieldmart.verdicts.passage import Line
from shieldmart.verdicts.reasons.recommendations import reason
from shieldmart.verdicts.results import Policy
from shieldmart.verdicts.thresholds import by_rule
from shieldmart.words import named, quoted

Given = Mapping[str, float]  # one threshold for each rule, or for "(all)"
# A threshold may lie just past an end of the scale, to allow or to block nothing.
RANGES = {"probability": (-0.01, 1.01), "percent": (-1, 101)}


def ship(advice: Advice, judge: str | None, t_allow: Given, t_block: Given, as_of: datetime | None) -> Policy:
    is_given = bool(t_allow or t_block)
    advice = _of_judge(advice, judge, is_given)
    row = advice.best
    thresholds = _given(advice, t_allow, t_block) if is_given else _recommended(advice)
    evidence = dict.fromkeys(EVIDENCE) if is_given else {}
    policy = row | evidence | {"is_proven": not is_given, "shipped_at": as_of or records.now()}

    current = advice.policy
    kept = {name: policy[name] for name in COLUMNS if name not in EVIDENCE}
    # Shipping it again would start its windows afresh, and so hide what they show.
    is_same = kept.items() <= current.items() and thresholds == thresholds_of(advice.marts, current)
    if is_same and as_of in (None, current["shipped_at"]):
        PROGRESS.info(f"Unchanged: this policy has been in force since {text(current['shipped_at'])} UTC.")
        return as_result(current, thresholds)
    store_policy(advice.marts.workspace, row["subject"], policy, thresholds, policy["shipped_at"])
    if current and current["shipped_at"] > policy["shipped_at"]:
        warn(
            "this policy only goes into the history. The one in force was shipped at "
            f"{text(current['shipped_at'])} UTC."
        )
    if policy["shipped_at"] > records.now():
        warn("--as-of is in the future, but this policy is the one in force from now on.")
    for warning in () if is_given else advice.warnings():
        warn(text(warning))
    status = advice.marts.workspace.command("status", row["subject"])
    PROGRESS.info(text(f"Stored the {'unproven ' * is_given}policy. To watch it: {status}"))
    return as_result(policy, thresholds)


def _of_judge(advice: Advice, judge: str | None, is_given: bool) -> Advice:
    names = [row["judge"] for row in advice.judges]
    if advice.best["scope"] == "run":
        raise ShieldmartError("A policy is for a dataset or an experiment. Name this run's experiment.")
    if judge is None and is_given and len(names) > 1:
        raise UsageError(f"Say with --judge whose thresholds these are: {quoted(names)}.")
    if judge is not None and judge not in names:
        raise ShieldmartError(
            f"{advice.best['subject']!r} has no judge {judge!r}. There are: {quoted(names)}."
        )
    return Advice(advice.marts, [row for row in advice.judges if judge in (None, row["judge"])])


def _recommended(advice: Advice) -> Thresholds:
    by_hand = "To record thresholds that are in use already, give --t-allow and --t-block."
    if not advice.best["is_within_budget"]:
        cause = f"The judge {named(advice.best['judge'])} is not within budget: {reason(advice.best)}"
        raise ShieldmartError(
            text(f"Nothing was shipped. {cause}. `recommend` says what would help. {by_hand}")
        )
    if advice.best["has_fallbacks"]:
        cause = "Where a step has several candidate actions, only a real run can prove thresholds"
        raise ShieldmartError(f"Nothing was shipped. {cause}. {by_hand}")
    return by_rule(advice.thresholds)


def _given(advice: Advice, t_allow: Given, t_block: Given) -> Thresholds:
    row, rules = advice.best, [each["rule"] for each in advice.thresholds]
    if not t_allow or (row["has_queue"] and not t_block):
        raise UsageError("Give both --t-allow and --t-block. With --max-escalated 0, --t-allow is enough.")
    allows, blocks = _for_each(rules, t_allow), _for_each(rules, t_block or t_allow)
    lowest, highest = RANGES.get(row["scale"], (-math.inf, math.inf))
    for allow, block in zip(allows, blocks, strict=True):
        if outside := [value for value in (allow, block) if not lowest <= value <= highest]:
            raise UsageError(
                f"The threshold {exact(outside[0])} is outside the scale of {row['scale']} scores."
            )
        if allow != block and not row["has_queue"]:
            raise UsageError("With --max-escalated 0 there is one threshold. Give --t-allow alone.")
        if allow != block and (allow > block) != row["is_high_safe"]:
            side = "over" if row["is_high_safe"] else "under"
            raise UsageError(f"For these scores, --t-allow must be at or {side} --t-block.")
    return {rule: {"t_allow": allows[n], "t_block": blocks[n]} for n, rule in enumerate(rules)}


def _for_each(rules: list[str], given: Given) -> list[float]:
    """The threshold for each rule. A single number applies to all of them."""
    if given.keys() not in ({ALL_RULES}, set(rules)):
        each = f", or RULE=NUMBER for each of {quoted(rules)}" * (rules != [ALL_RULES])
        raise UsageError(f"Give each threshold as one number{each}.")
    return [given[rule if rule in given else ALL_RULES] for rule in rules]


def thresholds_of(marts: Marts, policy: Row) -> Thresholds:
    return by_rule(marts.select("policy_thresholds", "rule", policy_key=policy["policy_key"]))


def as_result(policy: Row, thresholds: Thresholds) -> Policy:
    undecided = "escalate" if policy["has_queue"] else "block"
    document = {
        "name": policy["subject"],
        "shipped_at": shown("shipped_at", policy["shipped_at"]),
        **{name: policy[name] for name in ("judge", "model", "scale", "is_high_safe")},
        "thresholds": thresholds,
        "on_tie": undecided,
        "on_unanswered": undecided,
        "budgets": {name: policy[name] for name in BUDGETS},
        "is_proven": policy["is_proven"],
        "evidence": {name: shown(name, policy[name]) for name in EVIDENCE} if policy["is_proven"] else None,
    }
    return Policy([Line(json.dumps(document, indent=1))], document, thresholds)
