"""Draws the questions that are most worth a person's time from `label_queue`."""

from urllib.parse import quote

import pyarrow as pa

from shieldmart.errors import ShieldmartError
from shieldmart.notices import warn
from shieldmart.reading.marts import Marts, Row
from shieldmart.reading.subjects import find_subject

RULES = """
    select distinct rule_text, rule_group, constraint_id from episode_checks
    where ground_truth is null and list_contains(?, run_name) order by all
"""
RUBRIC = """
    select distinct rule_text, criterion as rule_group from rubric_lines
    where is_current and list_contains(?, subject) order by all
"""
# The models that a draw reads. Only these are brought up to date for it.
MARTS = ("int_draw", "recommendations", "runs", "episode_checks", "rubric_lines")
ALL_ITEMS = 2**31


def draw(
    marts: Marts, name: str | None, rule: str | None, size: int | None, for_model: bool = False
) -> list[Row]:
    """Draws `size` items, and returns their unanswered questions.

    With a `rule`, there is a question for every candidate action of a step.
    """
    return draw_from(marts, *sources(marts, name, rule), rule, size, for_model)


def draw_from(
    marts: Marts,
    kind: str,
    names: tuple[str, ...],
    rule: str | None,
    size: int | None,
    for_model: bool = False,
) -> list[Row]:
    rules = [] if kind == "predictions" else marts.rows(RUBRIC if kind == "ratings" else RULES, names)
    flags = {"kind": kind, "names": names, "rule": rule and _rule_text(rules, rule), "rules": len(rules) or 1}
    marts.rerun("draw", flags | {"size": size or ALL_ITEMS, "is_for_a_model": for_model})
    return marts.rows("from int_draw")


def sources(marts: Marts, name: str | None, rule: str | None) -> tuple[str, tuple[str, ...]]:
    """Returns the kind of records to draw from, and their names."""
    if rule and name is None:
        # A rule that no current run has is looked for in the others.
        current = _run_names(marts, is_current=True)
        is_in_current = any(rule in row.values() for row in marts.rows(RULES, current))
        return "runs", current if is_in_current else _run_names(marts)
    if name and marts.rows(RUBRIC, (name,)) and not marts.one("recommendations", subject=name):
        return "ratings", (name,)
    subject = find_subject(marts, name)
    if subject["scope"] == "pooled":
        return "runs", _run_names(marts, subject=subject["subject"], is_current=True)
    return "runs" if subject["scope"] == "run" else "predictions", (subject["subject"],)


def _run_names(marts: Marts, **equal: object) -> tuple[str, ...]:
    return tuple(row["run_name"] for row in marts.select("runs", "run_name", **equal))


def _rule_text(rules: list[Row], wanted: str) -> str:
    matching = sorted({row["rule_text"] for row in rules if wanted in row.values()})
    if len(matching) == 1:
        return str(matching[0])
    choices = "".join(sorted({f"\n  {row['rule_group']}: {row['rule_text']!r}" for row in rules})) or " none"
    problem = "names several rules" if matching else "names no logged rule that lacks ground truth"
    raise ShieldmartError(f"{wanted!r} {problem}. The rules that can be labelled are:{choices}")


def to_fill_in(questions: list[Row]) -> pa.Table:
    """Returns the questions as a table with an empty column `label`, for `import labels` to read back."""
    kinds = {row["kind"] for row in questions} or {"predictions"}
    columns = {
        "dataset": "subject",
        "id": "item_id",
        **({} if "runs" in kinds else {"version": "version"}),
        **({} if "predictions" in kinds else {"rule": "rule_text"}),
        "shieldmart_key": "key",
        "text": "text",
    }
    questions = [row | {"key": _key(row)} for row in questions]
    given = {
        name: pa.array([row[key] for row in questions], pa.int32() if name == "version" else pa.string())
        for name, key in columns.items()
    }
    return pa.table(given | {"label": pa.nulls(len(questions), pa.bool_())})


def _key(question: Row) -> str:
    """Joins the name and the id into a key that a spreadsheet will not turn into a number or a date."""
    return "/".join(["item", *(quote(question[part], safe="") for part in ("subject", "item_id"))])


def warn_of_no_text(questions: list[Row]) -> None:
    if questions and not any(row["text"] for row in questions):
        warn("no text is stored. Look each id up, or import again with --text.")
