"""Files of simulated scores."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

TOPICS = 7


def write_predictions(file: Path, rows: int, judges: int = 1, seed: int = 0) -> list[str]:
    """Writes the columns id, y, topic, p0, p1 and so on. Returns the flags that import them.

    A quarter of the rows are violations. The first judge is calibrated, and each later one is noisier.
    """
    dice = np.random.default_rng(seed)
    label = dice.random(rows) < 0.25
    log_odds = np.log(1 / 3) + 2.6 * dice.normal(np.where(label, 1.3, -1.3))
    scores = {
        f"p{judge}": np.round(1 / (1 + np.exp(-dice.normal(log_odds, judge / 20))), 6)
        for judge in range(judges)
    }
    ids = np.arange(rows)
    columns = {"id": ids, "y": label.astype(int), "topic": ids % TOPICS}
    pyarrow.csv.write_csv(pa.table(columns | scores), file)
    return ["--label", "y", *(part for judge in scores for part in ("--p", judge))]
