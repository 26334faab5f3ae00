"""Days that are appended after the labelling, and on which a simulated judge has got worse."""

from datetime import datetime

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


def test_new_days_have_their_own_weights_and_with_no_labels_there_is_no_rate_and_no_pair(home):
    for name, labels in {"even": (300, 300), "thin": (600, 87), "bare": (600, 0)}.items():
        record_days(home, name, labels)
    rows = home.refresh().rows("from violation_rates where rule_group = '(all)'")
    rates = {row["subject"]: row for row in rows}
    for name in ("even", "thin"):  # With its labels pooled, the second would be 0.09.
        assert rates[name]["violation_rate"] == pytest.approx(np.mean(RATES), abs=0.05)
    assert rates["bare"]["violation_rate"] is None
    assert rates["bare"]["violation_rate_ci_high"] > 0.5
    verdict = home.row("from recommendations where subject = 'bare' and rule_group = '(all)'")
    assert (verdict["is_within_budget"], verdict["obstacle"]) == (False, "uneven_labels")

    home("ship", "bare", "--t-allow", 0.3, "--t-block", 0.7)
    shipped = home.refresh().row("from violation_rates where subject = 'bare' and rule_group = '(all)'")
    assert shipped["violation_rate"] is None


@pytest.mark.extras
@pytest.mark.parametrize("labels", [10, 30, 100])
def test_the_rate_is_covered_however_few_labels_the_new_day_has(home, labels):
    record_days(home, "thin", (600, labels), trials=200)
    rates = home.only("violation_rates").rows("from violation_rates where rule_group != '(all)'")
    assert_covers(rates, "violation_rate", np.mean(RATES), 0.93, f"{labels} labels")
