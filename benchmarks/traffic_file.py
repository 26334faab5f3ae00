"""Days of simulated traffic: a score for each message, and a label for those that are asked about."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

DAY_ROWS = 100_000
FIRST_DAY = np.datetime64("2026-01-01T00:00:00")
FLAGS = ("--p", "judge", "--id", "id", "--time", "time", "--append")


def violations(day: int) -> np.ndarray:
    return np.random.default_rng([day, 0]).random(DAY_ROWS) < 0.1


def write_day(file: Path, day: int) -> Path:
    dice = np.random.default_rng([day, 1])
    log_odds = np.log(1 / 9) + 2.6 * dice.normal(np.where(violations(day), 1.3, -1.3))
    seconds = day * 86_400 + np.sort(dice.integers(86_400, size=DAY_ROWS))
    columns = {
        "id": [f"m{day}-{row}" for row in range(DAY_ROWS)],
        "time": FIRST_DAY + seconds.astype("timedelta64[s]"),
        "judge": np.round(1 / (1 + np.exp(-log_odds)), 6),
    }
    pq.write_table(pa.table(columns), file)
    return file


def write_labels(file: Path, dataset: str, days: int, count: int, seed: int) -> Path:
    """Writes labels for `count` messages, drawn uniformly from the first `days` days."""
    drawn = np.random.default_rng([seed, 2]).choice(days * DAY_ROWS, count, replace=False)
    truth = [violations(day) for day in range(days)]
    places = (divmod(int(place), DAY_ROWS) for place in drawn)
    rows = [
        {"dataset": dataset, "id": f"m{day}-{row}", "label": bool(truth[day][row])} for day, row in places
    ]
    pq.write_table(pa.Table.from_pylist(rows), file)
    return file
