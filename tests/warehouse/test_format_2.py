"""Records, settings and cached answers as the release of format 2 wrote them, from scripted inputs."""

import json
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
from tests.support.pages import page_of, words


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("released"))
    shutil.unpack_archive(Path(__file__).with_name("format_2_workspace.tar.gz"), home.root)
    stored = {file: file.read_bytes() for file in home.root.glob("records/*/*/*")}
    # Its settings add `qwen` and `judge` to the words that mark a model.
    with (home.root / "settings.yml").open("a") as settings:
        settings.write("labelers: {Claude Dupont: person}\n")
    more = write_lines(home.root / "more.csv", ["id,p,y,t,s,at", "c,20,0,third,en,2026-11-03"])
    flags = [
        "--id",
        "id",
        "--label",
        "y",
        "--text",
        "t",
        "--slice",
        "s",
        "--time",
        "at",
        "--scale",
        "percent",
    ]
    home("import", "predictions", more, "--name", "daily", "--p", "p", *flags, "--append")
    home("report")
    assert {file: file.read_bytes() for file in stored} == stored
    return home


def labels(home, dataset):
    rows = home.rows("from item_labels where subject = ? and is_current", dataset)
    return {row["item_id"]: row["label"] for row in rows}


def test_every_kind_of_record_opens_whole(released):
    counts = {
        "episodes where run_name = 'agent'": 2,
        "datasets where is_retired": 1,
        "judged_items where subject = 'daily' and text is not null and day is not null": 3,
        "rubric_lines where items = 24": 2,
        "gate_requests": 24,
        "rater_agreement where items = 20": 1,
        "suite_history where passed = 4 and commit_id = 'abc'": 1,
        "recommendations where subject = 'totals' and max_escalated = 0.4": 1,
    }
    assert {rows: len(released.rows(f"from {rows}")) for rows in counts} == counts
    assert labels(released, "daily") == {"a": True, "b": False, "c": False}


def test_a_stored_version_keeps_the_labels_of_its_ids_unless_its_own_contradict_them(released):
    assert labels(released, "kept") == {"a": True, "b": False, "c": True}
    assert "another version on 1 item" in released("recommend", "kept", exit_code=1)


def test_stored_labelers_are_classed_by_whole_words_and_the_report_says_how(released):
    kinds = {row["labeler"]: (row["is_model"], row["classed_by"]) for row in released.rows("from labelers")}
    assert kinds == {
        "human": (False, "built_in"),
        "team-pullman": (False, "name"),
        "claude dupont": (False, "settings"),
        **dict.fromkeys(("gpt4", "llama3", "qwen2.5-72b-instruct", "inhousejudge"), (True, "name")),
    }
    assert "Assumed to be people, from their names alone: 'team-pullman'." in words(page_of(released))


def test_what_was_stored_with_a_warning_is_not_shipped(released):
    def obstacle(name, exit_code):
        answer = json.loads(released("recommend", name, "--format", "json", exit_code=exit_code))
        return answer["judges"][0]["obstacle"]

    assert obstacle("totals", 0) is None
    assert obstacle("spoiled", 1) == "left_out"
    assert obstacle("assumed", 1) == "doubtful_labels"
    assert "unsafe marker" not in page_of(released) + str(released.latest())
    assert [row["subject"] for row in released.rows("from left_out")] == ["spoiled"]


def test_a_cached_answer_still_hits(released):
    with open_cache(WorkspacePaths(released.root)) as cache:
        judge = RemoteJudge(Chat("latest", None), cache, Pacer(None), is_offline=True)
        assert judge.ask({"text": "hello"}, [Question("Bad?", "Bad?")])[0].p == 0.25
