"""The rows that templates/explorer.js picks among, when a reader changes a budget or drags a threshold."""

import shlex

from shieldmart.plots.charts import COLOURS
from shieldmart.reading import formats
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.advice import Advice
from shieldmart.verdicts.confirmation import confirming_command

FIGURES = """
    allowed, missed, missed_rate, missed_upper_95,
    blocked, false_blocks, false_block_rate, false_block_upper_95
"""
# In a replay one threshold changes what the other does, so it has a row for each pair.
PAIRS = f"select t_allow, t_block, {FIGURES} from threshold_pairs where series_key = ? order by all"
CURVES = f"select threshold, {FIGURES} from threshold_curves where series_key = ? order by place"
OF_A_JUDGE = ("items", "violations", "clean", "is_replayed", "is_estimated")


def explorer(advice: Advice) -> Row:
    """Only the ranking is read here. The page asks `with_rows` for the rest, if it shows the topic."""
    best = advice.best
    judges = [row for row in advice.judges if Advice(advice.marts, [row]).has_pair][: len(COLOURS)]
    return {
        "budgets": {name: best[name] for name in ("max_missed", "max_false_blocks", "max_escalated")},
        "is_high_safe": best["is_high_safe"],
        "recommend": advice.marts.workspace.command(f"recommend {shlex.quote(best['subject'])}"),
        "run": confirming_command(advice, with_pair=False),
        "judges": judges,
    }


def with_rows(marts: Marts, explored: Row) -> Row:
    return explored | {"judges": [_judge(marts, judge) for judge in explored["judges"]]}


def _judge(marts: Marts, judge: Row) -> Row:
    rows = marts.rows(PAIRS if judge["is_replayed"] else CURVES, judge["series_key"])
    return {
        "name": formats.judge(judge["judge"], judge["is_simulated"]),
        **{name: judge[name] for name in OF_A_JUDGE},
        "columns": list(rows[0]),
        "rows": [list(row.values()) for row in rows],
    }
