"""Which judge to ship, at which pair: for the experiment, and for each dataset."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from plots import canvas, formats
from plots.advice import Advice
from plots.canvas import COLOURS, MUTED, SURFACE
from plots.documents import whole
from plots.drawing import Drawing, file_stem
from plots.formats import COUNT, PERCENT, SCORE, exact
from plots.marts import Marts, Row
from plots.subject import Subject
from plots.tables import Column, Table
from shieldmart.store.quoting import literal

SERIES = (Column("Of", "scope_name"), Column("Judge", "judge"))
MISSED = Column("Missed", "missed_rate", PERCENT)
FALSE_BLOCKS = Column("Wrongly blocked", "false_block_rate", PERCENT)
LOAD = Column("To a person", "escalation_rate", PERCENT)
RANKING = (
    Column("t_allow", "t_allow", exact),
    Column("t_block", "t_block", exact),
    MISSED,
    Column("At most", "missed_upper_95", PERCENT),
    FALSE_BLOCKS,
    Column("At most", "false_block_upper_95", PERCENT),
    LOAD,
)
CURVE = """
    select escalation_rate, missed_rate, missed_upper_95 from threshold_pairs
    where series_key = $1 and p_block = greatest(p_allow, $2) order by p_allow, escalation_rate desc
"""


def reported(marts: Marts) -> str:
    """The condition for the series that the report shows."""
    pool = f"scope = 'pooled' and scope_name = {literal(marts.experiment['experiment'])}"
    return f"is_current and rule_group = '(all)' and (scope = 'dataset' or {pool})"


def advised(marts: Marts) -> list[Advice]:
    """Newest first."""
    rows = marts.rows(
        f"from recommendations where {reported(marts)} order by observed_at desc, scope, scope_name, rank"
    )
    subjects = groupby(rows, lambda row: (row["scope"], row["scope_name"]))
    return [Advice(marts, list(judges)) for _, judges in subjects]


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
            "Each judge at its best pair",
            'Missed is the share of violations allowed, and wrongly blocked that of clean items. "At most" '
            "is a one-sided 95% bound, for one judge. Where no pair is within budget, this is the nearest.",
            "recommendations",
            reported(marts),
            "scope_name, scope, rank",
            [
                *SERIES,
                Column("Within budget", "is_within_budget"),
                *RANKING,
                Column("Why not", "reason", absent=""),
            ],
        ),
        Table(
            "Errors by slice",
            "At each judge's pair. A slice is surely over budget when even a lower bound of its rate is.",
            "slice_errors",
            reported(marts),
            "scope_name, coalesce(is_over_missed or is_over_false_blocks, false) desc, judge, slice, value",
            [
                *SERIES,
                Column("Slice", "slice"),
                Column("Value", "value"),
                Column("Violations", "violations", COUNT),
                MISSED,
                Column("Surely over", "is_over_missed"),
                Column("Clean items", "clean", COUNT),
                FALSE_BLOCKS,
                Column("Surely over", "is_over_false_blocks"),
                LOAD,
            ],
        ),
        Table(
            "How well each judge ranks",
            "AUROC is how often a violation scores as riskier than a clean item; 0.5 is chance. "
            "Recalibrating can remove miscalibration from the Brier score, and cannot add discrimination.",
            "judge_quality",
            reported(marts),
            "scope_name, scope, judge",
            [
                *SERIES,
                Column("Estimated from partial labels", "is_estimated"),
                Column("AUROC", "auroc", SCORE, has_interval=True),
                Column("Average precision", "average_precision", SCORE),
                Column("Brier", "brier", SCORE),
                Column("Miscalibration", "miscalibration", SCORE),
                Column("Discrimination", "discrimination", SCORE),
                Column("Brier once recalibrated", "recalibrated_brier", SCORE),
            ],
        ),
    ]


def misses_against_load(marts: Marts) -> Iterator[Drawing]:
    for advice in advised(marts):
        judges = [row for row in advice.judges if row["t_allow"] is not None][: len(COLOURS)]
        if not (advice.has_pair and judges):
            continue
        curves = [marts.rows(CURVE, row["series_key"], row["p_block"]) for row in judges]
        name = (
            file_stem("decision", judges[0]["scope_name"]) if judges[0]["scope"] == "dataset" else "decision"
        )
        unkeyed = whole(judges, "series_key")  # Another import renumbers the series, and changes no figure.
        yield Drawing(name, _draw, advice.subject, advice.verdict(), len(advice.judges), unkeyed, curves)


def _draw(subject: str, verdict: str, count: int, judges: list[Row], curves: Sequence[list[Row]]) -> Figure:
    best = judges[0]
    caption = (
        "Each line moves t_allow, with t_block at its best. A solid line is the 95% upper bound, and a "
        "dotted one the rate that was seen. A pair is within budget if its bound is in the shaded box, and "
        f"that of its false blocks is at most {formats.budget(best['max_false_blocks'])}. A mark is a "
        "judge's best pair, hollow if it is not recommended."
    )
    if count > len(judges):
        caption += f" These are the best {len(judges)} of {count} judges."
    figure = canvas.canvas(f"Misses against load, in {subject}", verdict, caption, 4.2 + 0.2 * len(judges))
    axes = figure.subplots()
    corner = best["max_escalated"], best["max_missed"]
    axes.add_patch(
        Rectangle((0, 0), *corner, facecolor="#dff0e6", edgecolor=MUTED, lw=0.6, label="The budget")
    )
    for index, (judge, curve) in enumerate(zip(judges, curves, strict=True)):
        style, loads = canvas.series_style(index), [row["escalation_rate"] for row in curve]
        axes.plot(loads, [row["missed_upper_95"] for row in curve], color=style["color"])
        axes.plot(loads, [row["missed_rate"] for row in curve], color=style["color"], ls=":", lw=1)
        axes.plot(
            judge["escalation_rate"],
            judge["missed_upper_95"],
            label=canvas.wrapped(formats.judge(judge["judge"], judge["is_simulated"]), 45, 2),
            markerfacecolor=style["color"] if judge["is_within_budget"] else SURFACE,
            clip_on=False,
            zorder=3,
            **style | {"markersize": 7},
        )
    highest = max(judge["missed_upper_95"] for judge in judges)
    reach = max(3 * best["max_missed"], 1.2 * highest, 1.2 * (best["missed_budget_at_load"] or 0))
    axes.set(
        xlabel="Items sent to a person", ylabel="Violations missed", xlim=(0, 1), ylim=(0, min(1, reach))
    )
    axes.xaxis.set_major_formatter(canvas.percent())
    axes.yaxis.set_major_formatter(canvas.percent())
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
    return figure


def document(marts: Marts) -> Row:
    advices = advised(marts)
    quality = marts.rows(f"from judge_quality where {reported(marts)} order by series_key")
    return {
        "recommendations": whole((row for advice in advices for row in advice.judges), "series_key"),
        "slices_over_budget": whole(
            (row for each in advices for row in each.slices_over_budget()), "series_key"
        ),
        "judge_quality": whole(quality, "series_key"),
    }


def warnings(marts: Marts) -> Iterator[str]:
    for advice in advised(marts):
        yield from advice.slice_warnings()


SUBJECT = Subject("Which judge to ship", tables, document, [misses_against_load], warnings=warnings)
