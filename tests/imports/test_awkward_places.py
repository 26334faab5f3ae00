"""Names and workspaces that the libraries cannot take: it works, or one line gives the cause."""

import os
import sys

import pytest

from tests.support.cli import Home, write_lines
from tests.support.steps import episodes

LATIN = os.fsdecode(b"caf\xe9")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names")


def imported(home, file, name="x", **options):
    write_lines(file, ["p,y", "0.1,0"])
    return home("import", "predictions", file, "--name", name, "--p", "p", "--label", "y", **options)


@on_linux
def test_a_file_name_need_not_be_utf_8(home, tmp_path):
    imported(home, tmp_path / f"{LATIN}.csv")
    assert home.records("predictions")[0]["file"] == "caf\ufffd.csv"
    assert "Imported caf\ufffd" in home(
        "import", "logs", write_lines(tmp_path / f"{LATIN}.jsonl", episodes([0]))
    )


@on_linux
def test_a_name_or_a_workspace_that_is_not_utf_8_is_refused(home, tmp_path):
    assert "'--name': it is not UTF-8" in imported(home, tmp_path / "a.csv", LATIN, exit_code=2)
    assert "path is not UTF-8" in imported(Home(tmp_path / LATIN), tmp_path / "a.csv", exit_code=1)


@on_linux
def test_a_question_mark_in_the_workspace_takes_imports_and_is_named_by_a_build(tmp_path):
    home = Home(tmp_path / "why? [a=b]")
    assert "Imported" in imported(home, tmp_path / "a.csv")
    assert "Unchanged" in imported(home, tmp_path / "a.csv")
    (line,) = home("build", exit_code=1).splitlines()
    assert "a path with a ?" in line


def test_a_read_only_workspace_is_named(home, tmp_path, monkeypatch):
    imported(home, tmp_path / "a.csv")
    access = os.access  # Root may write anywhere, so the answer is scripted.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    (line,) = home("report", exit_code=1).splitlines()
    assert "is read-only" in line


def test_an_empty_private_database_is_built_again(tmp_path):
    home = Home(tmp_path / "data")
    write_lines(home.root / "build/warehouse.duckdb", [])
    home.build("--select", "stg_settings")
    assert (home.root / "build/warehouse.duckdb").stat().st_size
