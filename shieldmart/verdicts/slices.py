"""The slices in which thresholds are over budget, from `slice_errors` or `policy_slices`, in words."""

from collections.abc import Iterator

from shieldmart.reading.marts import Marts, Row
from shieldmart.words import counted, joined, named

MOST_NAMED = 5
OVER_BUDGET = """
    from {mart} where {column} = ? and (is_over_missed or is_over_false_blocks) and slice != '(days)'
    order by greatest(missed_at_least, false_blocks_at_least) desc, slice, value
"""


def over_budget(marts: Marts, mart: str, column: str, key: int) -> list[Row]:
    """The worst comes first."""
    return marts.rows(OVER_BUDGET.format(mart=mart, column=column), key)


def warnings(rows: list[Row], shield: str, mart: str) -> Iterator[str]:
    """`shield` says whose errors these are, as in "the policy"."""
    for row in rows[:MOST_NAMED]:
        missed = f"misses {row['missed']:,} of {row['violations']:,} labelled violations"
        blocked = f"blocks {row['false_blocks']:,} of {row['clean']:,} labelled clean items"
        errors = [missed] * bool(row["is_over_missed"]) + [blocked] * bool(row["is_over_false_blocks"])
        yield f"In {named(row['subject'])}, {shield} is over budget {in_words(row)}: it {joined(errors)}."
    if rest := rows[MOST_NAMED:]:
        more = counted(len(rest), "more slice")
        yield f"In {named(rest[0]['subject'])}, {shield} is over budget in {more}. See {mart}."


def of_policy(marts: Marts, policy: Row, shield: str) -> Iterator[str]:
    rows = over_budget(marts, "policy_slices", "policy_key", policy["policy_key"])
    return warnings(rows, shield, "policy_slices")


def in_words(row: Row) -> str:
    words = {"(days)": "over {value} days", "(rule)": "among the violations of {value}"}
    return words.get(row["slice"], "where {slice} is {value}").format(**row)
