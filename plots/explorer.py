"""The mart rows in which templates/explorer.js looks up a budget, or a threshold that is dragged."""

from shieldmart.plots.charts import COLOURS
from shieldmart.reading import formats
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.advice import Advice
from shieldmart.verdicts.confirmation import confirming_command, what_was_measured
from shieldmart.verdicts.remedies import BUDGET_FLAGS

FIGURES = """
    allowed, missed, missed_rate, missed_upper_95,
    blocked, false_blocks, false_block_rate, false_block_upper_95
"""
# In a replay one threshold changes what the other does, so it has a row for each pair.
PAIRS = f"select t_allow, t_block, {FIGURES} from threshold_pairs where series_key = ? order by all"
CURVES = f"select threshold, {FIGURES} from threshold_curves where series_key = ? order by place"
OFFERED = "select t_allow, t_block from threshold_pairs where series_key = ? order by preference"
OF_A_JUDGE = ("items", "violations", "clean", "is_replayed", "is_estimated")
FLAGS = "\0"  # marks the place of the flags in a command; no name can hold it


def explorer(advice: Advice) -> Row:
    """Only the ranking is read here. The page asks `with_rows` for the rest, if it shows the topic."""
    best, marts = advice.best, advice.marts
    judges = [row for row in advice.judges if Advice(marts, [row]).has_pair][: len(COLOURS)]
    runs = marts.select("sweep", experiment=best["subject"]) if best["scope"] == "pooled" else []
    return {
        "budgets": {name: best[name] for name in BUDGET_FLAGS},
        "flags": BUDGET_FLAGS,
        "is_high_safe": best["is_high_safe"],
        "recommend": marts.workspace.command("recommend", best["subject"], FLAGS).split(FLAGS),
        "run": confirming_command(advice, with_pair=False),
        "measured": [[run["t_allow"], run["t_block"], what_was_measured(run)] for run in runs],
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
        "offered": [list(row.values()) for row in marts.rows(OFFERED, judge["series_key"])],
    }
