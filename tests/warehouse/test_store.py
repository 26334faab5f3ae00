"""A folder appears whole or not at all, and released records keep opening."""

import errno
import fcntl
import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths
from tests.support.cli import write_lines
from tests.support.steps import episodes

TABLES = {
    f"{name}.parquet" for name in ("manifest", "problems", "run", "rules", "steps", "candidates", "checks")
}
STORING_FOREVER = """
import itertools, pathlib, sys
from shieldmart.store import records
from shieldmart.store.workspace import WorkspacePaths
for _ in itertools.count():
    with records.draft(WorkspacePaths(pathlib.Path(sys.argv[1])), "runs") as folder:
        folder.add("run", [{"label": "off", "shield_on": False}])
        print(folder.commit("filler", records.now()).name, flush=True)
"""
SHOWING_EACH_EPISODE = "from shieldmart import cli, notices; notices.TICK_S = 0; cli.cli()"


def kill_after_first_line(command, stream, delay):
    with subprocess.Popen(command, **{stream: subprocess.PIPE}) as process:
        getattr(process, stream).readline()
        time.sleep(delay)
        process.kill()


def test_killed_writers_leave_a_workspace_that_builds_with_every_released_record(home):
    shutil.unpack_archive(Path(__file__).with_name("format_1_records.tar.gz"), home.root / "records")
    earlier = {file: file.read_bytes() for folder in home.folders() for file in folder.iterdir()}
    dice = random.Random(0)
    for _ in range(4):
        kill_after_first_line(
            [sys.executable, "-c", STORING_FOREVER, home.root], "stdout", dice.uniform(0, 0.1)
        )
    run = ["run", "--mode", "off", "--max-steps", "5", "--out", home.root]
    kill_after_first_line([sys.executable, "-c", SHOWING_EACH_EPISODE, *run], "stderr", 0)

    assert all({file.name for file in folder.iterdir()} == TABLES for folder in home.folders("runs"))
    assert {file: file.read_bytes() for file in earlier} == earlier
    home.refresh()
    counts = {
        "episodes": 2,
        "runs where is_retired": 1,
        "data_quality": 1,
        "item_labels where kind = 'runs'": 1,
        "calibration_summary where scope = 'dataset' and n = 2": 1,
        "gate_requests where score = 0.8": 1,
        "rater_agreement where items = 2": 1,
        "suite_history where passed = 1 and commit_id = 'abc'": 1,
    }
    assert {rows: len(home.rows(f"from {rows}")) for rows in counts} == counts


def test_writers_of_one_name_in_one_second_all_survive(tmp_path):
    def write(_):
        with records.draft(WorkspacePaths(tmp_path), "runs") as folder:
            return folder.commit("same", datetime(2026, 1, 1)).name

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(write, range(4))) == ["same", "same-2", "same-3", "same-4"]


def test_a_full_disk_gives_one_message_and_leaves_nothing(home, tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(pq, "write_table", fail)
    assert "No space left" in home(
        "import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0])), exit_code=1
    )
    assert list(home.root.rglob("*.parquet")) == []


def test_a_name_of_several_kinds_needs_kind_to_retire(home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "x.jsonl", episodes([0])))
    home(
        "import",
        "predictions",
        write_lines(tmp_path / "p.csv", ["p,y", "0,0"]),
        "--name",
        "x",
        "--p",
        "p",
        "--label",
        "y",
    )
    assert "--kind" in home("retire", "x", exit_code=1)
    assert "(runs," in home("retire", "x", "--kind", "runs")
    assert "then retired" in home("import", "logs", tmp_path / "x.jsonl")


@pytest.mark.parametrize("command", [["report"], ["query", "select 1"], ["check"], ["label", "--rule", "x"]])
def test_reading_before_the_first_import_names_the_remedy(home, command):
    assert "shieldmart import" in home(*command, exit_code=1)


def test_records_are_stored_where_only_a_writable_descriptor_can_be_synced(home, tmp_path, monkeypatch):
    synced = []

    def as_on_windows(descriptor):
        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, "Bad file descriptor")
        synced.append(descriptor)

    monkeypatch.setattr(os, "fsync", as_on_windows)
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0])))
    assert len(synced) == len(list(home.root.glob("records/runs/log/*"))) > 0
