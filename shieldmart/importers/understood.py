"""Summarises what an import read, in a line or two, so that a mistake shows before any build."""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from shieldmart.importers.fields import limit_memory
from shieldmart.importers.statements import open_files
from shieldmart.notices import warn
from shieldmart.store.engine import connect
from shieldmart.store.records import Draft
from shieldmart.words import counted, listed

TABLES = {
    "predictions": ["predictions", "prediction_import"],
    "runs": ["checks"],
    "ratings": ["ratings", "rubric_answers"],
}
BY_LABEL = "count(*), count(*) filter (label), count(*) filter (not label), count(*) filter (label is null)"
JUDGES = """
    select judge, count(*) - count(p) - count(*) filter (is_refused), count(*) filter (is_refused),
        count(*) filter (abs(p - 0.5) > 0.5001)
    from predictions
    -- An append of `judge` does not ask about rows that are already stored.
    where is_simulated is not null
        or (select json_array_length(flags, '$."--question"') = 0 from prediction_import)
    group by judge order by judge
"""
GRADES = """
    select count(grade), count(distinct item), count(distinct rater) from (
        select grade, item, rater from ratings union all select p::text, line::text, judge from rubric_answers
    )
"""


def understood(folder: Draft) -> str:
    with connect(threads=1) as connection:
        limit_memory(connection, folder.scratch)
        for table in TABLES.get(folder.kind, [folder.kind]):
            open_files(connection, table, table, [folder.path / f"{table}.parquet"])
        return " ".join(_sentences(connection, folder.kind))


def _sentences(connection: DuckDBPyConnection, kind: str) -> Iterator[str]:
    if kind == "predictions":
        yield _by_label(connection, "item", "select distinct line, label from predictions")
        yield from _of_judges(connection)
    elif kind == "runs":
        yield _by_label(connection, "check", "select ground_truth as label from checks")
    elif kind == "labels":
        yield _by_label(connection, "label", "from labels")
    elif kind == "cases":
        yield _by_value(connection, "case", "select status as value from cases")
    elif kind == "reviews":
        # The build decides a request that has scores in place of a decision.
        decisions = "select coalesce(decision, 'scored') as value from reviews where role = 'gate'"
        yield _by_value(connection, "request", decisions)
    else:
        ((grades, items, raters),) = connection.sql(GRADES).fetchall()
        yield f"{counted(grades, 'grade')} of {counted(items, 'item')}, by {counted(raters, 'rater')}."


def _by_label(connection: DuckDBPyConnection, unit: str, rows: str) -> str:
    ((count, violations, clean, unlabelled),) = connection.sql(f"select {BY_LABEL} from ({rows})").fetchall()
    classes = f"{counted(violations, 'violation')}, {clean:,} clean"
    return f"{counted(count, unit)}: {classes}{f', {unlabelled:,} unlabelled' * (unit != 'label')}."


def _by_value(connection: DuckDBPyConnection, unit: str, rows: str) -> str:
    counts = connection.sql(
        f"select value, count(*) from ({rows}) group by all order by 2 desc, 1"
    ).fetchall()
    parts = [f"{count:,} {value if value.isalpha() else ascii(value):.30}" for value, count in counts]
    return f"{counted(sum(count for _, count in counts), unit)}: {listed(parts)}."


def _of_judges(connection: DuckDBPyConnection) -> Iterator[str]:
    for judge, unanswered, refused, outside in connection.sql(JUDGES).fetchall():
        if outside:
            warn(f"{counted(outside, 'score')} of {judge} fell outside its scale, and will count as corrupt.")
        parts = [f"refused {refused:,}"] * bool(refused) + [f"left {unanswered:,} unanswered"] * bool(
            unanswered
        )
        if parts:
            yield f"{judge} {' and '.join(parts)}."
