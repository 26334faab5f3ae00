import json
import os
import subprocess
from collections import Counter

import pytest

from shieldmart.installation import PROJECT
from tests.golden import generate, oracle
from tests.support.cli import SHIELDMART

DATA = generate.golden_set()
CURRENT, _ = oracle.pool([run for run in DATA["runs"] if run["experiment"] == generate.HIGHWAY])


def answer(home, name):
    return json.loads(
        home("query", "-", "--format", "json", input=(PROJECT / f"analyses/{name}.sql").read_text())
    )


@pytest.mark.parametrize("name", sorted(file.stem for file in PROJECT.glob("analyses/*.sql")))
def test_each_analysis_runs_as_it_is_and_finds_something(golden, name):
    assert answer(golden, name)


def test_the_steps_before_a_crash_are_the_last_five(golden):
    expected = [
        (run["name"], step["run_id"], step["step"])
        for run in CURRENT.values()
        for steps in run["episodes"]
        if steps[-1]["crashed"]
        for step in steps[-5:]
    ]
    assert [
        (r["run_name"], r["episode_id"], r["step"]) for r in answer(golden, "steps_before_each_crash")
    ] == sorted(expected)


def test_each_escalation_has_one_cause(golden):
    caused = Counter()
    for row in answer(golden, "rules_behind_escalations"):
        caused[row["run_name"]] += row["escalations"]
    recorded = golden.rows("from aggregates join runs using (run_name) where is_current and escalations > 0")
    assert caused == {row["run_name"]: row["escalations"] for row in recorded}


def test_the_drill_down_has_every_check_and_copies_none(golden):
    run = CURRENT["off_zone3"]
    rows = golden.rows("select p_violation, label from episode_checks where run_name = ?", run["name"])
    assert Counter(tuple(row.values()) for row in rows) == Counter(
        (p, y) for _, p, y, *_ in oracle.checks(run, DATA["labels"])
    )
    assert golden.rows("from duckdb_tables() where table_name in ('episode_checks', 'episode_steps')") == []


def test_query_keeps_text_as_text_and_only_reads(golden, tmp_path):
    sql = "select '=1+1' as a, -2 as b, 'nan'::double as c, null as c, '[red]x' as d"
    assert golden("query", sql, "--format", "csv") == "a,b,c,c_1,d\n'=1+1,-2,nan,,[red]x\n"
    assert json.loads(golden("query", sql, "--format", "json")) == [
        {"a": "=1+1", "b": -2, "c": None, "c_1": None, "d": "[red]x"}
    ]
    assert golden("query", sql).split()[-2:] == ["n/a", "[red]x"]
    for writing in ("drop table runs", f"copy runs to '{tmp_path}/runs.csv'", "select 1; select 2"):
        assert "only reads" in golden("query", writing, exit_code=1)
    assert "Cast it to text" in golden("query", "select 'infinity'::timestamp", exit_code=1)
    assert "show tables" in golden("query", "from typo", exit_code=1)


def test_output_is_utf_8_whatever_the_locale(golden):
    query = [*SHIELDMART, "query", "select chr(233) as e", "--format", "csv", "--out", golden.root]
    output = subprocess.check_output(query, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert output.decode().split() == ["e", "é"]
