"""The wheel, a git URL and an older DuckDB client, each in an environment of its own."""

import os
import shutil
import subprocess

import pytest

from shieldmart.installation import PROJECT
from tests.support.cli import Home
from tests.support.examples import run_examples, run_session
from tests.support.readers import reading

pytestmark = pytest.mark.extras


def uv(*arguments):
    subprocess.run([PROJECT / ".tools/bin/uv", "--quiet", *arguments], cwd=PROJECT, check=True)


def install(folder, *requirements):
    uv("venv", "--python", PROJECT / ".tools/bin/python", folder)
    uv("pip", "install", "--python", folder, "--compile-bytecode", *requirements)
    return folder / "bin"


def as_wheel(folder):
    uv("build", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    """A repository of its own, which has what is not yet committed here."""
    uv("build", "--sdist", "--out-dir", folder)
    shutil.unpack_archive(next(folder.glob("*.tar.gz")), folder / "unpacked", filter="data")
    (source,) = (folder / "unpacked").iterdir()
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init"], ["add", "."], [*author, "commit", "--message", "Test"]):
        subprocess.run(["git", *command], cwd=source, check=True, capture_output=True)
    return f"shieldmart @ git+{source.as_uri()}"


@pytest.mark.parametrize("packed", [as_wheel, as_git_url])
def test_once_installed_it_runs_the_readme_elsewhere_and_writes_nothing_into_itself(tmp_path, packed):
    locked = tmp_path / "locked.txt"
    uv("export", "--frozen", "--no-dev", "--no-hashes", "--no-emit-project", "--output-file", locked)
    scripts = install(tmp_path / "venv", packed(tmp_path), "pandas", "--constraint", locked)
    (package,) = tmp_path.glob("venv/lib/*/site-packages/shieldmart")
    before, folder = sorted(package.rglob("*")), tmp_path / "elsewhere"
    shutil.copytree(PROJECT / "docs/examples", folder / "docs/examples")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    run_examples([PROJECT / "README.md"], folder, scripts, environment)
    simulate = [scripts / "shieldmart", "run", "--all", "--seeds", "0-2"]
    subprocess.run(simulate, cwd=folder, env=environment, check=True)

    notebook = shutil.copytree(folder / "docs", tmp_path / "notebook/docs").parent
    for name in ("plots", "runner"):
        (notebook / f"{name}.py").write_text("raise SystemExit('This module belongs to the user.')")
    run_session(PROJECT / "docs/python.md", notebook, scripts / "python", environment)

    latest = Home(folder / "data").latest()
    assert (len(latest["sweep"]), list(latest["predictions"])) == (5, ["attacks"])
    assert sorted(path.name for path in folder.iterdir()) == ["data", "docs"]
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
