"""The wheel, and an older DuckDB client, each in an environment of its own."""

import json
import os
import shutil
import subprocess

import pytest

from shieldmart import PROJECT
from tests.support.cli import Home
from tests.support.readers import reading

pytestmark = pytest.mark.extras


def uv(*arguments):
    subprocess.run([PROJECT / ".tools/bin/uv", "--quiet", *arguments], cwd=PROJECT, check=True)


def install(folder, *requirements):
    uv("venv", "--python", PROJECT / ".tools/bin/python", folder)
    uv("pip", "install", "--python", folder, "--compile-bytecode", *requirements)
    return folder / "bin"


def test_the_wheel_runs_in_an_empty_folder_and_writes_nothing_into_itself(tmp_path):
    uv("build", "--out-dir", tmp_path)
    uv(
        "export",
        "--frozen",
        "--no-dev",
        "--no-hashes",
        "--no-emit-project",
        "--output-file",
        tmp_path / "locked.txt",
    )
    scripts = install(tmp_path / "venv", *tmp_path.glob("*.whl"), "--constraint", tmp_path / "locked.txt")
    (package,) = tmp_path.glob("venv/lib/*/site-packages/shieldmart")
    before, empty = sorted(package.rglob("*")), tmp_path / "empty"
    empty.mkdir()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    subprocess.run(
        [scripts / "shieldmart", "run", "--all", "--seeds", "0-2"], cwd=empty, env=environment, check=True
    )

    assert len(json.loads((empty / "data/report/latest.json").read_text())["sweep"]) == 5
    assert [path.name for path in empty.iterdir()] == ["data"]
    assert sorted(package.rglob("*")) == before
    assert not {"runner", "plots", "models"} & {path.name for path in package.parent.iterdir()}


def test_a_duckdb_1_client_reads_every_mart_while_a_build_replaces_them(golden, tmp_path):
    python = install(tmp_path / "venv", "duckdb==1.1.3") / "python"
    home = Home(shutil.copytree(golden.root, tmp_path / "data"))
    home("retire", "2026-10-18T02-11-00_off_zone3")
    with reading(python, "duckdb", home.root / "metrics.duckdb") as seen:
        home.build()
    totals = "select sum(episodes)::int as episodes, sum(steps)::int as steps from aggregates"
    assert seen == {"{episodes} {episodes} {steps}".format(**state.row(totals)) for state in (golden, home)}
