"""What a policy promises, in simulation through the real SQL. `pytest -s` prints the figures."""

import math

import numpy as np
import pyarrow as pa
import pytest
from scipy import special, stats

from benchmarks import watching
from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths
from tests.support.policies import scored_rules

pytestmark = pytest.mark.extras
TRIALS, GAP, UNANSWERED = 400, 1.5, 0.01
MOST_BROKEN = 0.05 + 2 * math.sqrt(0.05 * 0.95 / TRIALS)
# The rules, the messages, the share that has a label, and the budgets for misses, false blocks and load.
WORLDS = {
    "no queue": (1, 1000, 1, (1, 0.05, 0)),
    "no queue, mirrored": (1, 1000, 1, (0.05, 1, 0)),
    "3 rules": (3, 1000, 1, (0.05, 0.05, 1)),
    "10 rules": (10, 1000, 1, (0.05, 0.05, 1)),
    "3 rules, partial labels": (3, 3000, 0.4, (0.05, 0.05, 1)),
    "no queue, partial labels": (1, 3000, 0.4, (1, 0.05, 0)),
}


def store_trial(workspace, name, dice, rules, rows, labelled, has_queue):
    """Uncertain messages are labelled more often. Where there is no queue, some are unanswered."""
    p, broken = scored_rules(dice, rows, rules, gap=GAP)
    highest, lines = p.max(axis=1), np.arange(rows)
    is_left = dice.random(rows) > labelled * (1 + (labelled < 1) * (np.sqrt(highest * (1 - highest)) - 0.2))
    is_silent = (dice.random(rows) < UNANSWERED) & (not has_queue)
    messages = {"p": pa.array(highest, mask=is_silent), "label": pa.array(broken.any(axis=1), mask=is_left)}
    with records.draft(workspace, "predictions") as folder:
        folder.append("predictions", records.with_values(pa.table({"line": lines, **messages}), judge="j"))
        for rule in range(rules if rules > 1 else 0):
            scores = pa.table({"line": lines, "p": p[:, rule]})
            folder.append("rule_scores", records.with_values(scores, judge="j", rule=str(rule)))
        folder.commit(name, records.now())


def true_errors(t_allow, t_block, has_queue):
    shift = np.arange(len(t_allow)) / 10

    def under(thresholds, mean):
        return stats.norm.cdf(special.logit(np.clip(thresholds, 0, 1)) / 2 - mean + shift)

    missed = np.mean(under(t_allow, GAP) / under(t_allow, -GAP)) * under(t_allow, -GAP).prod()
    answered = 1 if has_queue else 1 - UNANSWERED
    return answered * missed, 1 - answered * under(t_block, -GAP).prod()


@pytest.mark.parametrize("name", WORLDS)
def test_a_policy_that_can_be_shipped_is_seldom_truly_over_budget(home, name):
    rules, rows, labelled, budgets = WORLDS[name]
    workspace, dice = WorkspacePaths(home.root), np.random.default_rng([33, list(WORLDS).index(name)])
    for trial in range(TRIALS):
        store_trial(workspace, f"trial {trial}", dice, rules, rows, labelled, budgets[2] > 0)
    workspace.settings.write_text("max_missed: {}\nmax_false_blocks: {}\nmax_escalated: {}".format(*budgets))
    sql = """
        select list(own.t_allow order by rule) as t_allow, list(own.t_block order by rule) as t_block
        from rule_thresholds as own join recommendations using (series_key)
        where is_within_budget group by series_key
    """
    pairs = list(zip(*watching.computed(workspace, sql, "rule_thresholds").values(), strict=True))
    errors = np.array([true_errors(*pair, budgets[2] > 0) for pair in pairs])
    broken = (errors > budgets[:2]).sum(axis=0) / TRIALS
    print(f"\n{name}: {len(pairs)} shipped, over budget in {broken[0]:.1%} and {broken[1]:.1%}")
    assert len(pairs) >= 0.9 * TRIALS
    assert max(broken) <= MOST_BROKEN


def test_status_seldom_cries_wolf_and_catches_a_real_failure(empty):
    """`python -m benchmarks.watching` has the same with more trials."""
    assert sum(map(bool, watching.alarms(watching.AT_BUDGET, "uniform", 20, 90))) <= 2
    assert sum("missed_rate" in over for over in watching.alarms(watching.FAILING, "sample", 20, 14)) >= 17


def test_under_drift_the_bounds_hold_with_the_labels_of_sample(empty):
    assert min(watching.coverage("sample", 50).values()) >= 0.9
