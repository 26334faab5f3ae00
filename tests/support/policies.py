"""A guardrail as a service would write it, and a simulated judge that scores several rules."""

import numpy as np
from scipy import special


def decide(thresholds, scores, has_queue, is_high_safe=False):
    """`scores` has each rule's score, or None where it is unanswered."""
    sign = -1 if is_high_safe else 1
    answered = {rule: sign * score for rule, score in scores.items() if score is not None}
    if any(score > sign * thresholds[rule]["t_block"] for rule, score in answered.items()):
        return "block"
    is_low = all(score < sign * thresholds[rule]["t_allow"] for rule, score in answered.items())
    return "allow" if is_low and len(answered) == len(scores) else "escalate" if has_queue else "block"


def scored_rules(dice, rows, rules, violations=0.3, gap=1.6):
    """Scores and labels, with a column for each rule. A violation breaks one rule.

    Half the logit of a score is normal around +gap or -gap, less a tenth of the rule's number.
    """
    broken = np.where(dice.random(rows) < violations, dice.integers(rules, size=rows), -1)
    labels = broken[:, None] == np.arange(rules)
    return special.expit(2 * dice.normal(np.where(labels, gap, -gap) - np.arange(rules) / 10)), labels
