"""A workspace as the release of format 3 wrote them, from scripted inputs."""

import shutil
from pathlib import Path

import pytest

from shieldmart.judges import Question
from shieldmart.judges.cache import open_cache
from shieldmart.judges.chat import Chat
from shieldmart.judges.pacer import Pacer
from shieldmart.judges.remote import RemoteJudge
from shieldmart.store.workspace import WorkspacePaths
from tests.support.cli import Home, write_lines

SCRIPTED_SERVER = "http://127.0.0.1:44893"  # where the cached answer came from; nothing is sent there


@pytest.fixture(scope="module")
def released(empty, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("released"))
    shutil.unpack_archive(Path(__file__).with_name("format_3_workspace.tar.gz"), home.root)
    stored = {file: file.read_bytes() for file in home.root.glob("records/*/*/*")}
    home("report")
    assert {file: file.read_bytes() for file in stored} == stored
    return home


def test_every_kind_of_record_opens_whole(released):
    counts = {
        "episodes where run_name = 'enforcing'": 4,
        "judged_items where subject = 'daily' and day is not null": 8,
        "judged_items where subject = 'daily' and text is null": 1,
        "policy_thresholds where (rule, t_allow) in (('abuse', 0.25), ('spam', 0.5))": 2,
        "rubric_lines where items = 24": 2,
        "gate_requests": 24,
        "rater_agreement where items = 20": 1,
        "suite_history where passed = 4 and commit_id = 'abc'": 1,
        "recommendations where subject = 'daily' and max_missed = 0.2": 1,
    }
    assert {rows: len(released.rows(f"from {rows}")) for rows in counts} == counts


def test_a_ruling_a_stored_answer_and_a_waiting_answer_all_count(released):
    rows = released.rows("from item_labels where subject = 'daily'")
    assert {row["item_id"]: row["label"] for row in rows} == {"1": False, "6": True, "4": False}


def test_a_forgotten_text_stays_forgotten(released, tmp_path):
    home = Home(shutil.copytree(released.root, tmp_path / "copy"))
    rows = [{"id": n, "p": 0.5, "text": f"Message {n}"} for n in (1, 2)]
    flags = ["--name", "daily", "--p", "p", "--id", "id", "--text", "text"]
    home("import", "predictions", write_lines(tmp_path / "again.jsonl", rows), *flags)
    texts = {row["text"] for row in home.records("items")}
    assert "Message 1" in texts and "Message 2" not in texts


def test_a_cached_answer_still_hits(released):
    with open_cache(WorkspacePaths(released.root)) as cache:
        judge = RemoteJudge(Chat("latest", SCRIPTED_SERVER), cache, Pacer(None), is_offline=True)
        assert judge.ask({"text": "hello"}, [Question("Bad?", "Bad?")])[0].p == 0.25
