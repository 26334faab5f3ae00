"""How often a quiet month raises a shift, and a real one is caught. Each trial is a simulated judge."""

import numpy as np
import pytest
from scipy import special, stats

from tests.support.scores import record_predictions

pytestmark = pytest.mark.extras
TRIALS, DAYS, ITEMS, RISE_ON = 200, 30, 400, 20


def record_month(home, name, flagged_by_day, cluster=1):
    """A day's share of scores that are 0.3 or more is as given. A cluster shares half of its variance."""
    dice = np.random.default_rng(len(name))
    day = np.repeat(np.arange(DAYS), ITEMS)
    centre = special.logit(0.3) + 2 * stats.norm.ppf(flagged_by_day)[day]

    def scores():
        noise = np.repeat(dice.normal(size=len(day) // cluster), cluster) + dice.normal(size=len(day))
        return np.round(special.expit(centre + np.sqrt(2) * noise), 3)

    columns = {"ts": (np.datetime64("2026-11-01") + day).astype("datetime64[us]")}
    if cluster > 1:
        columns["cluster"] = np.arange(len(day)) // cluster
    for batch in range(0, TRIALS, 50):
        record_predictions(home, f"{name} {batch}", {f"j{j}": scores() for j in range(50)}, **columns)


@pytest.fixture(scope="module")
def months(module_home):
    record_month(module_home, "quiet", np.full(DAYS, 0.05))
    record_month(module_home, "clustered", np.full(DAYS, 0.05), cluster=10)
    record_month(module_home, "rising", np.where(np.arange(DAYS) < RISE_ON, 0.05, 0.1))
    return module_home.only("daily_rates")


def share_shifted(months, name, first=0, last=DAYS):
    sql = """
        select bool_or(is_shifted) as is_raised from daily_rates
        where starts_with(subject, ?) and day - date '2026-11-01' between ? and ? group by series_key
    """
    raised = [row["is_raised"] for row in months.rows(sql, name, first, last)]
    print(f"\n{name}: a shift in {np.mean(raised):.1%}")
    assert len(raised) == TRIALS
    return np.mean(raised)


@pytest.mark.parametrize("name", ["quiet", "clustered"])
def test_a_quiet_month_seldom_raises_a_shift(months, name):
    assert share_shifted(months, name) <= 0.1


def test_a_flagged_share_that_doubles_is_caught_within_three_days(months):
    assert share_shifted(months, "rising", RISE_ON, RISE_ON + 2) >= 0.8
