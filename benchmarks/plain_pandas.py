"""The figures behind a recommendation, as an analyst would get them with pandas and scikit-learn.

For all rows and for each topic: calibration, ranking, recalibration on unseen halves, and a pair with its
bounds. It checks no input, stores nothing, and gives no interval.
"""

import sys
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics
from sklearn.isotonic import IsotonicRegression

BUDGET = 0.05
Array = np.typing.NDArray[Any]


def ece(p: Array, y: Array) -> float:
    gaps = pd.Series(y - p).groupby(np.minimum(p * 10, 9).astype(int)).sum()
    return float(gaps.abs().sum() / len(p))


def threshold(scores: Array) -> tuple[float, float]:
    """Returns the highest threshold whose upper bound on the error rate is within budget, and that bound."""
    errors = int(stats.binom.ppf(0.05, len(scores), BUDGET)) - 1
    return float(np.sort(scores)[errors]), float(stats.beta.ppf(0.95, errors + 1, len(scores) - errors))


def figures(rows: pd.DataFrame) -> dict[str, float]:
    p, y = rows["p0"].to_numpy(), rows["y"].to_numpy()
    fitted = IsotonicRegression().fit_transform(p, y)
    unseen, is_first = np.empty(len(p)), np.arange(len(p)) % 2 == 0
    for half in (is_first, ~is_first):
        unseen[~half] = IsotonicRegression(out_of_bounds="clip").fit(p[half], y[half]).predict(p[~half])
    (t_allow, missed), (mirrored, false_blocks) = threshold(p[y == 1]), threshold(-p[y == 0])
    brier = metrics.brier_score_loss(y, p)
    return {
        "ece": ece(p, y),
        "brier": brier,
        "log_loss": metrics.log_loss(y, p),
        "auroc": metrics.roc_auc_score(y, p),
        "average_precision": metrics.average_precision_score(y, p),
        "miscalibration": brier - np.mean((fitted - y) ** 2),
        "recalibrated_brier": np.mean((unseen - y) ** 2),
        "recalibrated_ece": ece(unseen, y),
        "t_allow": t_allow,
        "t_block": -mirrored,
        "missed_upper_95": missed,
        "false_block_upper_95": false_blocks,
        "escalation_rate": np.mean((p >= t_allow) & (p <= -mirrored)),
    }


if __name__ == "__main__":
    table = pd.read_csv(sys.argv[1], usecols=["p0", "y", "topic"])
    groups = {"(all)": figures(table), **{topic: figures(rows) for topic, rows in table.groupby("topic")}}
    print(pd.DataFrame(groups).to_string())
