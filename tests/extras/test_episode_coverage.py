"""How often the page's intervals hold, on real episodes. `pytest -s` prints the figures in the docs.

The truth is the value over all the episodes, with the simulated judge. Each trial draws 20 of them.
"""

import duckdb
import numpy as np
import pytest
from scipy import stats

from tests.support.cli import Home
from tests.support.coverage import assert_covers
from tests.support.simulated import store_draws

pytestmark = pytest.mark.extras
SEEDS, SIZE, PAIRED, UNPAIRED = "0-299", 20, 400, 200
OFF, ON = "off", "on_ta0.30_tb0.70"
COLUMNS = {"violations_per_episode": "violations", "mean_return": "reward", "crash_rate": "crashed"}
RULES = ["(all)", "speed_limit", "headway", "lane_change_gap", "lane_change_rate", "left_lane_passing"]


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("simulated"))
    for mode in ("off", "on"):
        home("run", "--mode", mode, "--seeds", SEEDS, "--jev", "mock", "--no-build", "--quiet")
    return home


@pytest.fixture(scope="module")
def draws(simulated, module_home):
    store_draws(simulated, module_home, PAIRED, SIZE)
    store_draws(simulated, module_home, UNPAIRED, SIZE, is_paired=False)
    return module_home.only("aggregates", "runs", "episodes", "before_after", "calibration_summary")


@pytest.fixture(scope="module")
def truth(simulated):
    """Gives the one value of a query on the records, which shares nothing with the models."""
    database = duckdb.connect()
    for table in ("run", "rules", "steps", "candidates", "checks"):
        database.execute(f"create table {table} as from '{simulated.root}/records/runs/*/{table}.parquet'")
    database.execute("""
        create table episodes as
        select label, count(*) as steps, sum(reward) as reward, max(crashed::int) as crashed,
            count_if(decision = 'escalate') as escalations, sum(broken) as violations
        from steps join run using (folder_key)
        join (
            select episode_key, step, action as executed, count_if(ground_truth) as broken
            from checks join candidates using (episode_key, step, rank) group by all
        ) using (episode_key, step, executed)
        group by label, episode_key;

        create table scored as
        select unnest(['(all)', checker]) as rule, p_violation as p, ground_truth::int as y
        from checks join (select distinct rule_key, checker from rules) using (rule_key)
    """)
    return lambda sql, *values: database.execute(sql, values).fetchone()[0]


@pytest.mark.parametrize("label", [OFF, ON])
@pytest.mark.parametrize("metric", [*COLUMNS, "escalation_rate"])
def test_a_runs_interval_covers(draws, truth, label, metric):
    value = f"avg({COLUMNS[metric]})" if metric in COLUMNS else "sum(escalations) / sum(steps)"
    rows = draws.rows("from aggregates join runs using (run_name) where label = ?", label)
    assert len(rows) == PAIRED + UNPAIRED
    assert_covers(rows, metric, truth(f"select {value} from episodes where label = ?", label), 0.93, label)


@pytest.mark.parametrize("pairing", ["paired", "unpaired"])
@pytest.mark.parametrize("metric", COLUMNS)
def test_a_changes_interval_covers(draws, truth, pairing, metric):
    off, on = (truth(f"select avg({COLUMNS[metric]}) from episodes where label = ?", s) for s in (OFF, ON))
    rows = draws.rows("from before_after where metric = ? and subject ^@ ?", metric, pairing)
    assert_covers(rows, "difference", on - off, 0.93, f"{metric}, {pairing}")


@pytest.mark.parametrize("rule", RULES)
def test_a_pools_intervals_cover(draws, truth, rule):
    bins = (
        "select sum(y - p) as gap, count(*) as n from scored where rule = ? group by least(floor(p * 10), 9)"
    )
    rows = draws.rows(
        "from calibration_summary where scope = 'pooled' and subject ^@ 'paired' and rule_group = ?", rule
    )
    assert_covers(rows, "ece", truth(f"select sum(abs(gap)) / sum(n) from ({bins})", rule), 0.93, rule)
    assert_covers(
        rows, "brier", truth("select avg((p - y) ^ 2) from scored where rule = ?", rule), 0.93, rule
    )


@pytest.mark.parametrize("side", ["off", "on", "change"])
@pytest.mark.parametrize(
    ("metric", "column", "most"),
    [("violations_per_episode", "violations_total", 1.4), ("mean_return", "episode_return", 2)],
)
def test_a_means_interval_is_not_much_wider_than_students(draws, side, metric, column, most):
    value, width = {
        "off": (f"a.{column}", f"off_run.{metric}_ci_high - off_run.{metric}_ci_low"),
        "on": (f"b.{column}", f"on_run.{metric}_ci_high - on_run.{metric}_ci_low"),
        "change": (f"b.{column} - a.{column}", "difference_ci_high - difference_ci_low"),
    }[side]
    rows = draws.rows(
        f"""
        select any_value({width}) as width, list({value}) as drawn from before_after
        join aggregates as off_run on off_run.run_name = off_run_name
        join aggregates as on_run on on_run.run_name = on_run_name
        join episodes as a on a.run_name = off_run_name
        join episodes as b on b.run_name = on_run_name and a.seed = b.seed
        where metric = ? group by subject
        """,
        metric,
    )
    students = [2 * stats.t.ppf(0.975, SIZE - 1) * stats.sem(row["drawn"]) for row in rows]
    ratio = np.median([row["width"] for row in rows]) / np.median(students)
    print(f"\n{metric}, {side}: {ratio:.2f} times as wide as Student's")
    assert ratio <= most
