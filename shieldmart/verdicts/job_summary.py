"""`check --format markdown`: the bars and the items that flipped, for the summary of a CI job."""

import re
from collections.abc import Iterable, Iterator, Sequence

from shieldmart.reading.formats import PERCENT, points, text
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.reasons.regressions import tested
from shieldmart.verdicts.thresholds import FIGURES
from shieldmart.words import counted

MOST_ITEMS = 20
COMPARED = ("missed_rate", "false_block_rate")
LABELS = {True: "violation", False: "clean", None: "none"}
FLIPS = """
    select count(*) as flipped, count_if(is_new_error) as new_errors, count_if(is_fixed) as fixed
    from flipped_items where figure_of = ?
"""
# A new miss comes first, then a new false block, and then what is not known.
WORST = f"""
    from flipped_items where figure_of = ?
    order by is_new_error is true desc, is_new_error and label desc nulls last, is_fixed is true, item_id
    limit {MOST_ITEMS}
"""


def job_summary(marts: Marts, bars: Sequence[Row], words: Sequence[str]) -> str:
    """`words` has the console's line for each bar."""
    broken = sum(not bar["is_held"] for bar in bars)
    verdict = f"{broken:,} of {counted(len(bars), 'bar')} broken" if broken else "every bar holds"
    compared = [bar for bar in bars if bar.get("metric") in COMPARED and bar["value"] is not None]
    others = [[_result(bar), said] for bar, said in zip(bars, words, strict=True) if bar not in compared]
    parts = [f"### Shieldmart: {verdict}"]
    for figure_of in dict.fromkeys(bar["figure_of"] for bar in compared):
        parts += _comparison(marts, [bar for bar in compared if bar["figure_of"] == figure_of])
    return "\n\n".join([*parts, _table(["Result", "Bar"], others)] if others else parts)


def _comparison(marts: Marts, bars: Sequence[Row]) -> Iterator[str]:
    first = bars[0]
    caveat = f" ({first['caveat']})" if first["caveat"] else ""
    yield _escaped(f"Comparing {first['figure_of']} with {first['reference']}, at {tested(first)}{caveat}.")
    yield _table(
        ["Result", "Figure", "Before", "Now", "Worse by at most", "Margin"],
        (
            [
                _result(bar) + (f": {bar['reason']}" if bar["reason"] else ""),
                FIGURES[bar["metric"]],
                *map(PERCENT, (bar["reference_figure"], bar["figure"])),
                *map(points, (bar["value"], bar["margin"])),
            ]
            for bar in bars
        ),
    )
    (flips,) = marts.rows(FLIPS, first["figure_of"])
    if not flips["flipped"]:
        yield "No item with the same id in both versions is decided differently."
        return
    rest = f" These are the first {MOST_ITEMS}." * (flips["flipped"] > MOST_ITEMS)
    made = f"{counted(flips['new_errors'] or 0, 'new error')} and {flips['fixed'] or 0:,} fixed"
    yield f"The decision changed for {counted(flips['flipped'], 'item')}. The labels show {made}.{rest}"
    yield _table(["Item", "Label", "Before", "Now"], map(_flip, marts.rows(WORST, first["figure_of"])))


def _flip(row: Row) -> list[str]:
    def side(decision: str, score: float | None) -> str:
        return f"{decision} ({'unanswered' if score is None else f'{score:.4g}'})"

    before, now = side(row["reference_decision"], row["reference_score"]), side(row["decision"], row["score"])
    return [row["item_id"][:100], LABELS[row["label"]], before, now]


def _result(bar: Row) -> str:
    return "held" if bar["is_held"] else "BROKEN"


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *([_escaped(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _escaped(words: str) -> str:
    """So that a user's text is no markup, link or formula."""
    return re.sub(r"([\\|*_`\[\]~$&<>]|:(?=//))", r"\\\1", text(words))
