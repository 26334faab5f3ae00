"""A guardrail as the docs have a service write it."""

import re

from shieldmart.installation import PROJECT


def code_block(language):
    (block,) = re.findall(f"```{language}\n(.*?)```", (PROJECT / "docs/policies.md").read_text(), re.S)
    return block


exec(code_block("python"), SERVICE := {})
apply_policy = SERVICE["decide"]


def decide(thresholds, scores, has_queue, is_high_safe=False):
    undecided = dict.fromkeys(["on_tie", "on_unanswered"], "escalate" if has_queue else "block")
    return apply_policy({"thresholds": thresholds, "is_high_safe": is_high_safe} | undecided, scores)
