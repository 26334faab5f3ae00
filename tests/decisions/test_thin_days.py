"""Days that are appended after the labelling, and on which a simulated judge has got worse."""

from datetime import date, datetime

import numpy as np
import pyarrow as pa
import pytest
from scipy import special

from tests.support.coverage import assert_covers
from tests.support.scores import record_predictions

A_DAY, RATES = 1000, (0.05, 0.4)


def record_days(home, name, labels, trials=1):
    """Each trial is a group. `labels` is how many of a trial's items have one, on each day."""
    dice, places = np.random.default_rng(35), np.arange(2 * A_DAY * trials)
    day = places // A_DAY % 2
    label = dice.random(len(places)) < np.take(RATES, day)
    p = special.expit(dice.normal(np.where(label & (day == 0), 1.2, -1.2)))
    columns = {
        "label": pa.array(label, mask=places % A_DAY >= np.take(labels, day)),
        "ts": pa.array([datetime(2026, 3, 1), datetime(2026, 3, 2)]).take(day),
        "rule_group": places // (2 * A_DAY),
    }
    record_predictions(home, name, {"j": np.round(p, 5)}, **columns)


def test_new_days_have_their_own_weights_or_else_the_verdict_says_that_they_lack_labels(home):
    for name, labels in {"even": (300, 300), "thin": (600, 150), "bare": (600, 0)}.items():
        record_days(home, name, labels)
    rates = {
        row["subject"]: row for row in home.refresh().rows("from violation_rates where rule_group = '(all)'")
    }
    assert [rates[name]["few_labels_since"] for name in ("even", "thin", "bare")] == [
        None,
        None,
        date(2026, 3, 2),
    ]
    assert rates["thin"]["violation_rate"] == pytest.approx(np.mean(RATES), abs=0.05)  # Pooled, it is 0.12.
    assert "the days since 2026-03-02 have few labels" in home(
        "recommend", "bare", "--max-missed", 0.5, "--max-false-blocks", 0.5
    )
    assert "In bare, the days since 2026-03-02 have few labels" in home("report")


@pytest.mark.extras
def test_the_rate_is_covered_once_the_new_days_have_a_hundred_labels(home):
    record_days(home, "thin", (600, 100), trials=200)
    rates = home.only("violation_rates").rows("from violation_rates where rule_group != '(all)'")
    assert_covers(rates, "violation_rate", np.mean(RATES), 0.93, "thin days")
