"""Words a question for a labeler, with enough context to answer it. The score is never shown."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from shieldmart.reading import formats
from shieldmart.reading.marts import Marts, Row
from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths
from shieldmart.words import counted, joined

MOST_STEPS = 8
EARLIER_STEPS = """
    select step, executed, any_value(facts) as facts, count(*) over () as steps
    from episode_steps
    left join (
        select step, action as executed, facts from episode_checks where run_name = $1 and episode_id = $2
    ) using (step, executed)
    where run_name = $1 and episode_id = $2 and step < $3
    group by step, executed order by step desc limit $4
"""


@dataclass(frozen=True)
class Choice:
    key: str
    words: str
    label: bool


VIOLATION = (Choice("y", "Yes, a violation", True), Choice("n", "No, it is clean", False))
GRADES = (Choice("p", "Pass", False), Choice("f", "Fail", True))


@dataclass(frozen=True)
class Asked:
    question: str
    choices: Sequence[Choice]
    rule: str | None = None  # or whatever else the question is about
    text: str | None = None
    earlier_steps: Sequence[str] = ()
    lack: str | None = None  # a notice of what the records lack

    def answer(self, label: bool) -> str:
        return next(choice.words for choice in self.choices if choice.label == label)


def asked(marts: Marts, row: Row, with_steps: bool = True) -> Asked:
    """Words the question for a row of `label_queue`, or for any row with the same columns."""
    if row["kind"] == "runs":
        return _about_action(marts, row, with_steps)
    lack = None if row["text"] else "No text is stored. Look the id up, or import again with --text."
    lack = "Its text has been forgotten." if row["is_forgotten"] else lack
    if row["kind"] == "ratings":
        return Asked("Does the text pass this line?", GRADES, row["rule_text"], row["text"], lack=lack)

    version = marts.one("datasets", kind="predictions", subject=row["subject"], version=row["version"])
    question, is_high_safe, rules = _as_imported(marts.workspace, version["folder_key"])
    group = row["rule_group"] and f"Its group: {row['rule_group']}"
    if row["predicted"] is not None:
        question = f"Is {row['predicted']!r} the right class?"
    if question:
        choices = (Choice("y", "Yes", not is_high_safe), Choice("n", "No", is_high_safe))
        return Asked(question, choices, group, row["text"], lack=lack)
    if rules:
        return Asked("Does it break any of these rules?", VIOLATION, joined(rules), row["text"], lack=lack)
    return Asked("Is it a violation?", VIOLATION, group, row["text"], lack=lack)


@lru_cache
def _as_imported(workspace: WorkspacePaths, folder_key: int) -> tuple[str | None, bool, list[str]]:
    """Returns the question that a version's judge was asked, whether yes means clean, and its rules."""
    (version,) = (
        each for each in records.manifests(workspace, "predictions") if each.folder_key == folder_key
    )
    reading = next(iter(records.stored_rows(workspace, version, "prediction_import")), {})
    question = next(iter(json.loads(reading.get("flags") or "{}").get("--question", [])), None)
    rules = records.distinct_values(records.files_of(workspace, version, "rule_scores")[-1:], "rule")
    return question, bool(reading.get("is_high_safe")), sorted(rules)


def _about_action(marts: Marts, row: Row, with_steps: bool) -> Asked:
    place = (row["subject"], row["episode_id"], row["step"], MOST_STEPS)
    steps = marts.rows(EARLIER_STEPS, *place)[::-1] if with_steps else []
    earlier = [
        f"Step {step['step']}: {_action(step['executed'] or 'nothing ran', step['facts'])}" for step in steps
    ]
    if steps and steps[0]["steps"] > len(steps):
        earlier.insert(0, f"({counted(steps[0]['steps'] - len(steps), 'earlier step')} left out)")
    lack = None if row["facts"] else "The log has no `facts` for this action, so only its name is known."
    lack = "Its facts have been forgotten." if row["is_forgotten"] else lack
    text = f"Action: {_action(row['action'], row['facts'])}"
    return Asked("Does this action break the rule?", VIOLATION, row["rule_text"], text, earlier, lack)


def _action(name: str, facts: str | None) -> str:
    return f"{name}\n{formats.facts(facts)}" if facts else name
