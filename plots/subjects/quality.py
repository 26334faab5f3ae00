"""The records that were left out as corrupt."""

from collections.abc import Iterator

from plots.documents import whole
from plots.formats import COUNT, counted
from plots.marts import Marts, Row
from plots.subject import Subject
from plots.tables import Column, Table


def tables(marts: Marts) -> list[Table]:
    return [
        Table(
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
                Column("Detail", "detail"),
            ],
        )
    ]


def document(marts: Marts) -> Row:
    return {"left_out": whole(marts.select("left_out"))}


def warnings(marts: Marts) -> Iterator[str]:
    return map(left_out, marts.select("left_out"))


def left_out(row: Row) -> str:
    units = [unit for unit in ("episode", "row") if row[f"{unit}s_left_out"]]
    amount = " and ".join(counted(row[f"{unit}s_left_out"], unit) for unit in units)
    return f"Left out of {row['source_name']}: {amount} ({row['reasons']}). See data_quality."


SUBJECT = Subject("What was left out", tables, document, warnings=warnings)
