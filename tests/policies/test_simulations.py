"""What a policy promises, in a few simulated trials. The two benchmarks have the same with more of them."""

import pytest
from scipy import stats

from benchmarks import shipping, watching

pytestmark = pytest.mark.extras


def chance_allows(trials, rate):
    """The count that a rate which keeps its promise passes once in a hundred times."""
    return stats.binom.isf(0.01, trials, rate)


@pytest.mark.parametrize("name", ["No queue, and two labels in five", "10 rules"])
def test_a_policy_that_can_be_shipped_is_seldom_truly_over_budget(empty, name):
    shipped, broken = shipping.over_budget(shipping.WORLDS[name], 0, 100)
    assert shipped == 100
    assert max(broken) <= chance_allows(100, 0.05)


def test_status_seldom_raises_a_false_alarm_and_catches_a_real_failure(empty):
    assert sum(map(bool, watching.alarms(watching.AT_BUDGET, "uniform", 20, 90))) <= chance_allows(20, 0.05)
    failures = watching.alarms(watching.FAILING, "sample", 20, 14)
    assert sum("missed_rate" not in over for over in failures) <= chance_allows(20, 0.1)


def test_under_drift_the_bounds_hold_with_the_labels_of_sample(empty):
    held = watching.coverage(watching.DRIFTING, "sample", 30)
    assert round(30 * (1 - min(held.values()))) <= chance_allows(30, 0.05)
