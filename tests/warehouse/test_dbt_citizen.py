"""Shieldmart among other dbt projects, and inside one."""

import os
import re
import subprocess
import sys

import duckdb
import pytest

from shieldmart.installation import PROJECT
from tests.support.cli import DBT, Home, write_lines
from tests.support.steps import episodes

TWICE = """
import os, sys
from dbt.cli.main import dbtRunner
from filelock import FileLock

for home in sys.argv[1:]:
    os.environ["SHIELDMART_HOME"] = home
    assert dbtRunner().invoke(["seed", "--quiet", "--select", "prices"]).success
    FileLock(f"{home}/build/lock").acquire(blocking=False).lock.release()
"""


@pytest.mark.extras
def test_the_documented_host_project_builds_in_its_own_database_and_publishes(tmp_path):
    page = (PROJECT / "docs/warehouse.md").read_text()
    host, home = tmp_path / "host", Home(tmp_path / "data")
    for name, text in re.findall(r"```(?:yaml|sql)\n(?:#|--) (\S+)\n(.*?)```", page, re.DOTALL):
        write_lines(host / name, [text])
    (tmp_path / "shieldmart").symlink_to(PROJECT)
    write_lines(host / "owners.csv", ["experiment,team", "default,safety"])
    write_lines(host / "models/broken.sql", ["select no_such_column"])
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0, 1])))

    paths = {"SHIELDMART_HOME": str(home.root), "DBT_TARGET_PATH": "target"}
    subprocess.run([DBT, "deps", "--quiet"], cwd=host, env=os.environ | paths, check=True)
    done = subprocess.run([DBT, "build"], cwd=host, env=os.environ | paths, capture_output=True, text=True)

    assert " ERROR=1 SKIP=0 " in done.stdout, done.stdout
    with duckdb.connect(host / "analytics.duckdb", read_only=True) as database:
        assert database.sql("select team, violations from violations_by_team").fetchall() == [("safety", 4)]
    assert not (home.root / "build/warehouse.duckdb").exists()
    assert "0 for log; at most 0.776; too few episodes" in home("check", "--max-crash-rate", 0, exit_code=1)


def test_dbt_can_be_called_again_in_one_process_and_then_holds_no_lock(tmp_path):
    homes = [tmp_path / "a", tmp_path / "a", tmp_path / "b"]
    environment = os.environ | {"DBT_LOG_PATH": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-c", TWICE, *homes], cwd=PROJECT, env=environment, check=True, timeout=300
    )
    assert all((home / "build/warehouse.duckdb").exists() for home in homes)


def test_variables_meant_for_another_dbt_project_do_no_harm(tmp_path, capfd):
    ambient = {"DBT_TARGET": "prod", "DBT_ENGINE_PROFILE": "theirs", "DBT_DEFER": "true"}
    Home(tmp_path)("build", "--select", "prices", env=ambient)
    assert "target='duckdb'" in capfd.readouterr().out
