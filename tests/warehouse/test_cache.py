"""dbt compiles once for all of a user's workspaces, and no state of the cache gives wrong marts."""

import os
import random
import shutil
import subprocess
import zipfile
from pathlib import Path

import duckdb
import pytest

from shieldmart.store.build import refresh_marts
from shieldmart.store.compiled import _entry, fill_cache
from shieldmart.store.plan import code_fingerprint
from shieldmart.store.workspace import WorkspacePaths
from tests.support.cli import SHIELDMART, Home, assert_same_marts
from tests.support.project import Checkout


@pytest.fixture
def entry(empty, tmp_path, monkeypatch):
    """In a cache of the test's own."""
    filled = Path(os.environ["XDG_CACHE_HOME"], "shieldmart", _entry(code_fingerprint()).name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "cache/shieldmart").mkdir(parents=True)
    return Path(shutil.copy(filled, tmp_path / "cache/shieldmart"))


def unbuilt(golden, root):
    shutil.copytree(golden.root / "records", root / "records")
    shutil.copy(golden.root / "settings.yml", root)
    return Home(root)


def test_an_entry_that_is_cut_short_or_changed_is_never_used(entry, tmp_path):
    whole, dice = entry.read_bytes(), random.Random(0)
    places = dice.sample(range(100, len(whole) - 100), 20)
    flipped = (whole[:place] + bytes([whole[place] ^ 255]) + whole[place + 1 :] for place in places)
    for content in (b"", b"not a zip", whole[: len(whole) // 2], *flipped):
        entry.write_bytes(content)
        assert refresh_marts(WorkspacePaths(tmp_path / "data")) is False


def test_an_entry_holds_nothing_of_the_workspace_that_it_was_made_from(entry, golden, tmp_path):
    entry.write_text("damaged")
    fill_cache(WorkspacePaths(shutil.copytree(golden.root, tmp_path / "data")))
    file = Path(zipfile.ZipFile(entry).extract("warehouse.duckdb", tmp_path))
    for text in ("../two judges", "traffic@1", str(golden.root), str(tmp_path)):
        assert text.encode() not in file.read_bytes()
    with duckdb.connect(file) as database:
        for table in ("int_folders", "stg_settings", "recommendations"):
            assert database.sql(f"from {table}").fetchall() == []


@pytest.mark.extras
def test_two_first_uses_at_once_mend_a_damaged_cache(entry, golden, tmp_path):
    entry.write_text("damaged")
    homes = [unbuilt(golden, tmp_path / name) for name in "abc"]
    commands = [[*SHIELDMART, "query", "select 1", "--out", home.root] for home in homes[:2]]
    uses = [
        subprocess.Popen(command, env=os.environ | {"DBT_TARGET_PATH": f"{command[-1]}/target"})
        for command in commands
    ]
    assert [use.wait() for use in uses] == [0, 0]
    assert "Building" not in homes[2]("query", "select 1")
    assert list(entry.parent.iterdir()) == [entry]
    for home in homes:
        assert_same_marts(home, golden)


@pytest.mark.extras
def test_a_cache_that_cannot_be_written_costs_only_time(golden, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a file"))
    home = unbuilt(golden, tmp_path / "data")
    assert "were not cached" in home("query", "select 1")
    assert_same_marts(home, golden)


@pytest.mark.extras
def test_an_edited_model_has_an_entry_of_its_own(entry, golden, tmp_path):
    checkout, sql = Checkout(tmp_path / "checkout"), "select distinct mce from calibration_summary"
    checkout.edit("models/marts/calibration/calibration_summary.sql", "  gaps.mce,", "  1e0 as mce,")
    first, second = (unbuilt(golden, tmp_path / name).refresh() for name in "ab")
    assert "Building" in checkout(first, "query", sql)
    assert checkout(second, "query", sql, "--format", "csv", "--quiet") == "mce\n1.0\n"
    assert len(list(entry.parent.iterdir())) == 2
    assert_same_marts(second.refresh(), golden)
