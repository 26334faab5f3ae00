"""The records that were left out as corrupt, and the labels that match nothing."""

from plots.documents import whole
from plots.formats import COUNT
from plots.marts import Marts, Row
from plots.sections import Section, Topic, Verdict
from plots.tables import Column, Table
from shieldmart.words import counted

PROBLEMS = Table(
    "Corrupt records",
    "A problem leaves out its episode whole, or its row in a flat file.",
    "data_quality",
    "true",
    "source_name, version, problem_number",
    [
        Column("Source", "source_name"),
        Column("File", "file"),
        Column("Line", "line", COUNT),
        Column("Episode", "episode_id", absent=""),
        Column("Reason", "reason"),
        Column("Detail", "detail", is_passage=True),
    ],
)


def unused(topic: Topic) -> Section:
    unmatched = [
        f"Nothing matches {row['unmatched']:,} of the {counted(row['labels'], 'label')} in {row['dataset']}."
        for row in topic.marts.select("label_imports")
        if row["unmatched"]
    ]
    return Section(
        "What was left out?",
        verdict=Verdict("no", "Some records could not be used."),
        warnings=[*map(left_out, topic.marts.select("left_out")), *unmatched],
        tables=[PROBLEMS],
    )


def left_out(row: Row) -> str:
    units = [unit for unit in ("episode", "row") if row[f"{unit}s_left_out"]]
    amount = " and ".join(counted(row[f"{unit}s_left_out"], unit) for unit in units)
    return (
        f"Left out of {row['source_name']}: {amount} ({row['reasons']}). No figure or bound covers what was "
        "left out. The mart data_quality lists it."
    )


def document(marts: Marts) -> Row:
    return {"left_out": whole(marts.select("left_out"))}
