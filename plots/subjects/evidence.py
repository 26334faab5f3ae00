"""The figures that `shieldmart check` can hold against a limit, and whether each can be trusted."""

from collections import defaultdict

from shieldmart.plots.sections import Section, Topic, Verdict
from shieldmart.plots.tables import Column, Table, where
from shieldmart.reading.documents import whole
from shieldmart.reading.formats import COUNT, SCORE
from shieldmart.reading.marts import Marts, Row
from shieldmart.verdicts.reasons import bars as reasons
from shieldmart.verdicts.reasons import regressions as regression_reasons
from shieldmart.words import listed, named

MOST_NAMED = 3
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


def doubt(topic: Topic, bar: str, **only: str) -> str | None:
    """Why one figure cannot be trusted, for its card."""
    row = topic.marts.one("bar_evidence", **_of(topic), bar=bar, **only)
    return reasons.reason(row) if row and row["value"] is not None else None


def doubts(topic: Topic, *bars: str) -> list[str]:
    """A figure that reads n/a misleads nobody, and needs no warning."""
    doubted = defaultdict(list)
    for row in topic.marts.select("bar_evidence", "bar, figure_of", **_of(topic)):
        if row["bar"] in bars and not row["is_trusted"] and row["value"] is not None:
            doubted[FIGURES[row["bar"]], reasons.reason(row)].append(named(row["figure_of"]))
    return [
        f"Do not rely on the {figure} of {listed(subjects, MOST_NAMED)}: {reason}."
        for (figure, reason), subjects in doubted.items()
    ]


def bars(topic: Topic) -> Section:
    table = Table(
        "The evidence for each bar",
        "The check command compares these with your limits. A figure that is not trusted fails its bar.",
        "bar_evidence",
        where("value is not null", **_of(topic)),
        "is_trusted, bar, figure_of",
        [
            Column("Bar", "bar"),
            Column("Of", "figure_of"),
            Column("Figure", "value", SCORE, has_interval=True, no_interval=""),
            Column("Sample size", "units", COUNT),
            Column("Unit", "unit"),
            Column("Trusted", "is_trusted"),
            Column("Why not", "doubts", absent="", words=reasons.reason),
            Column("Note", "is_estimated", absent="", words=reasons.caveat),
        ],
    )
    return Section("What can the check command test?", tables=[table])


def regressions(topic: Topic) -> Section:
    """The topic's name is the setting `no_worse_than`."""
    unproven = [row for row in regression_reasons.worded(topic.marts) if not row["is_held"]]
    harms = [
        f"{row['figure_of'] or 'The newest work'} may be worse than {topic.name}"
        f"{' in ' + row['metric'] if row['metric'] else ''}: {row['reason'] or _over_margin(row)}."
        for row in unproven
    ]
    table = Table(
        f"Against {topic.name}",
        "A figure passes if the 95% upper bound on how much worse it is stays under the margin.",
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
    return f"by up to {row['worsening_upper_95']:.3g}, against a margin of {row['margin']:.3g}"


def document(marts: Marts) -> Row:
    rows = (reasons.in_json(reasons.worded(row)) for row in marts.evidence)
    return {"evidence": whole(rows, "experiment", subject_key="subject")}
