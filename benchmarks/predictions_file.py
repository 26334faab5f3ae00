"""A large file of simulated scores."""

from pathlib import Path

import duckdb

from shieldmart.store.quoting import literal


def write_predictions(file: Path, rows: int) -> Path:
    """The columns id, p, y and topic. The judge is calibrated, and a quarter of the rows are violations."""
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("select setseed(0)")
        connection.execute(
            f"""
            copy (
                select id, p, (random() < p)::int as y, 'topic ' || id % 7 as topic
                from (select range as id, round(power(random(), 3), 6) as p from range({rows}))
            ) to {literal(file)}
            """
        )
    return file
