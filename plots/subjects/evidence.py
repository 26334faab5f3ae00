"""The figures that `shieldmart check` can hold against a limit, and whether each can be trusted."""

from collections import defaultdict

from shieldmart.plots.sections import Section, Topic, Verdict
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import COUNT, SCORE
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.reasons import bars as reasons
from shieldmart.verdicts.reasons import regressions as regression_reasons

FIGURES = {
    "max_crash_rate": "crash rate",
    "max_violations_per_episode": "violations",
    "max_ece": "ECE",
    "max_false_allow_bound": "false-allow bound",
    "min_agreement": "agreement",
    "min_pass_rate": "pass rate",
}


def _of(topic: Topic) -> Row:
    return {"kind": topic.kind, "subject": topic.name}


def doubts(topic: Topic, *bars: str) -> list[str]:
    """A figure that reads n/a misleads nobody, and needs no warning."""
    doubted = defaultdict(list)
    for row in topic.marts.select("bar_evidence", "bar, figure_of", **_of(topic)):
        if row["bar"] in bars and not row["is_trusted"] and row["value"] is not None:
            doubted[row["figure_of"], reasons.reason(row)].append(FIGURES[row["bar"]])
    return [
        f"Do not rely on the {' or '.join(figures)} of {figure_of}: {reason}."
        for (figure_of, reason), figures in doubted.items()
    ]


def bars(topic: Topic) -> Section:
    table = Table(
        "The evidence for each bar",
        "The check command holds these against your limits. A figure that is not trusted breaks its bar.",
        "bar_evidence",
        where("value is not null", **_of(topic)),
        "is_trusted, bar, figure_of",
        [
            Column("Bar", "bar"),
            Column("Of", "figure_of"),
            Column("Figure", "value", SCORE, has_interval=True, no_interval=""),
            Column("Rests on", "units", COUNT),
            Column("Unit", "unit"),
            Column("Trusted", "is_trusted"),
            Column("Why not", "doubts", absent="", words=reasons.reason),
            Column("Note", "is_estimated", absent="", words=reasons.caveat),
        ],
    )
    return Section("What can CI check?", tables=[table])


def regressions(topic: Topic) -> Section:
    """The topic's name is the setting `no_worse_than`."""
    unproven = [row for row in regression_reasons.worded(topic.marts) if not row["is_held"]]
    harms = [
        f"{row['figure_of'] or 'The newest work'} is not shown to be no worse than {topic.name}"
        f"{' in ' + row['metric'] if row['metric'] else ''}: {row['reason'] or _over_margin(row)}."
        for row in unproven
    ]
    table = Table(
        f"Against {topic.name}",
        "A figure holds if the 95% bound of its worsening is under the margin.",
        "regressions",
        "true",
        "figure_of, metric desc",
        [
            Column("Of", "figure_of"),
            Column("Figure", "metric"),
            Column("Before", "reference_figure", SCORE),
            Column("Now", "figure", SCORE),
            Column("Worse by at most", "worsening_upper_95", SCORE),
            Column("Margin", "margin", SCORE),
            Column("Held", "is_held", is_bad=lambda is_held: not is_held),
            Column("Note", "is_estimated", absent="", words=regression_reasons.caveat),
        ],
        is_open=True,
    )
    verdict = Verdict("yes", f"The newest work is no worse than {topic.name}.")
    return Section("Is it no worse than before?", verdict=verdict, harms=harms, tables=[table])


def _over_margin(row: Row) -> str:
    return f"it may be worse by {row['worsening_upper_95']:.3g}, against a margin of {row['margin']:.3g}"


def document(marts: Marts) -> Row:
    rows = (reasons.in_json(reasons.worded(row)) for row in marts.evidence)
    return {"evidence": whole(rows, "experiment", subject_key="subject")}
