"""`shieldmart forget`, on scripted records in which a marker represents one customer's words."""

import itertools
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from shieldmart import ShieldmartError, Workspace
from shieldmart.store import records
from shieldmart.store.integrity import check_folders, verify
from tests.judges.texts import at
from tests.support.cli import Home, assert_same_mart, write_lines
from tests.support.marks import holders
from tests.support.people import people
from tests.support.servers import serving
from tests.support.steps import RULE, candidate, step

MARK = "zq-secret"
TEXTS = {"text", "facts", "action", "executed", "detail", "question", "expectation", "reason", "cluster"}
FLAGS = ["--name", "chat", "--p", "p", "--id", "id", "--text", "text", "--slice", "user", "--time", "at"]


def messages(folder, *more):
    """The user `a` wrote the items 0 and 1, on the first day. Most of the others repeat one text."""
    rows = [
        {"id": n, "p": n / 40, "text": f"{MARK} {n}" if n < 2 else f"Hello {n // 30}", "user": "ab"[n > 1]}
        | {"at": f"2026-03-0{1 + (n > 1)}"}
        for n in range(40)
    ]
    return write_lines(folder / "chat.jsonl", [*rows, {"id": 1000, "p": f"{MARK} score"}, *more])


def log(folder, name):
    def line(seed):
        action = f"mail {MARK}" if seed == 0 else "mail"
        own = {
            "candidates": [candidate(action, seed / 12, None) | {"facts": {"to": action}}],
            "executed": action,
        }
        return step(seed, 0, constraints=[RULE | {"checker": None}], **own)

    return write_lines(
        folder / f"{name}.jsonl", [*map(line, range(12)), step(0, 1, reward=MARK)][: 12 + (name == "bad")]
    )


def import_chat(home, folder):
    home("import", "predictions", messages(folder), *FLAGS)
    rows = [{"dataset": "chat", "id": n, "label": n % 3 == 0} for n in range(40)]
    home(
        "import",
        "labels",
        write_lines(folder / "labels.jsonl", [*rows, {"dataset": "chat", "id": 1, "label": MARK}]),
    )
    home("import", "predictions", messages(folder, {"id": 50, "p": 0.5, "text": "New"}), *FLAGS)


def assert_same_figures(actual, expected):
    for mart in (row["name"] for row in expected.rows("show tables")):
        if mart not in ("build_info", "episode_steps"):
            assert_same_mart(actual, expected, mart, {*TEXTS, "is_forgotten"})


def test_a_marker_is_in_no_file_and_no_figure_moves_and_no_import_brings_it_back(home, tmp_path):
    import_chat(home, tmp_path)
    home("retire", "chat")
    home("import", "predictions", messages(tmp_path, {"id": 51, "p": 0.5, "text": "Newer"}), *FLAGS)
    home("import", "predictions", messages(tmp_path), *FLAGS[2:], "--name", "units", "--cluster", "text")
    home("import", "logs", log(tmp_path, "agent"), "--experiment", "agent")
    place = {"run_id": "e0", "step": 0, "action": f"mail {MARK}", "rule": RULE["text"], "label": True}
    home("import", "labels", write_lines(tmp_path / "place.jsonl", [place]))
    cases = [{"case_id": n, "type": "t", "status": "passed", "question": [MARK, "Fine?"][n]} for n in (0, 1)]
    home("import", "cases", write_lines(tmp_path / "cases.jsonl", cases), "--suite", "suite")
    rubric = ["--rubric", write_lines(tmp_path / "rubric.txt", ["Be kind"]), "--id", "id", "--text", "text"]
    texts = write_lines(tmp_path / "texts.jsonl", [{"id": 0, "text": MARK}])
    with serving(lambda _: (400, {"error": {"code": "content_filter", "message": MARK}})) as server:
        home("judge", texts, "--name", "graded", *rubric, *at(server, "chat:m"))
    people(home, "One")[0].open("/label?name=agent").send(label="false")
    home("report", "--text")
    (home.root / "records/.incoming/killed").mkdir()
    (home.root / "records/.incoming/killed/input").write_text(MARK)
    assert {Path(file).parts[0] for file in holders(home, MARK)} >= {"records", "build", "report"}
    before = Home(shutil.copytree(home.root, tmp_path / "before")).refresh()

    assert "the text of 2 items: 0, 1" in home("forget", "chat", "--where", "user=a", "--no-build", input="y")
    for request in (["units", "--before", "2026-03-02"], ["agent", "--id", "e0"], ["suite", "--id", 0]):
        home("forget", *request, "--yes", "--no-build")
    home("forget", "graded", "--id", 0, "--yes")
    assert holders(home, MARK) == []
    assert_same_figures(home, before)
    assert home.row("from item_labels where kind = 'runs' and item_id = 'e0 step 0'")["label"]
    for mart in ("judged_items", "suite_cases", "episode_checks"):
        assert all(
            row in home.rows(f"from {mart}") for row in before.rows(f"from {mart}") if MARK not in str(row)
        )
    assert (home.root / "report/index.html").exists()

    assert "Unchanged" in home("import", "predictions", messages(tmp_path), *FLAGS, "--append")
    assert "Unchanged" in home("import", "logs", log(tmp_path, "agent"), "--experiment", "agent", "--append")
    assert "Unchanged" in home("import", "labels", tmp_path / "place.jsonl")
    assert "carry over" not in home("import", "predictions", messages(tmp_path, {"id": 52, "p": 0.5}), *FLAGS)
    assert len(home.refresh().rows("from item_labels where subject = 'chat' and is_current")) == 40
    assert holders(home, MARK) == []


def test_a_text_that_another_item_has_stays_there_and_still_counts_as_a_repeat(home, tmp_path):
    import_chat(home, tmp_path)
    before = home.refresh().rows("from recommendations")
    assert {row["obstacle"] for row in before} == {"repeated_texts"}
    output = home("forget", "chat", *itertools.chain(*(["--id", n] for n in range(2, 29))), "--yes")
    assert "The same text stays in 1 other item: 29." in output
    assert home.rows("from recommendations") == before


def test_every_call_of_an_episode_goes_and_so_do_those_that_come_later(home, tmp_path):
    def judge(calls):
        turn = {"role": "assistant", "function_call": {"name": "ls", "arguments": "{}"}}
        episodes = [
            {"id": id, "log": [{"role": "user", "content": text}, *[turn] * calls]}
            for id, text in (("a", MARK), ("b", "Hi"))
        ]
        flags = [
            "--messages",
            "log",
            "--id",
            "id",
            "--question",
            "Bad?",
            "--judge",
            "tests.report.test_leaks:Lenient",
        ]
        home("judge", write_lines(tmp_path / "e.jsonl", episodes), "--name", "calls", *flags, "--append")

    judge(2)
    assert "2 items: a#1, a#2" in home("forget", "calls", "--id", "a#1", "--yes")
    judge(3)
    assert holders(home, MARK) == []
    assert sorted(row["item_id"] for row in home.records("items") if row["text"]) == ["b#1", "b#2", "b#3"]


def test_a_label_of_a_place_goes_on_reaching_another_experiment(home, tmp_path):
    for name in ("one", "other"):
        home("import", "logs", log(tmp_path, name), "--experiment", name)
    place = {"run_id": "e0", "step": 0, "action": f"mail {MARK}", "rule": RULE["text"], "label": True}
    home("import", "labels", write_lines(tmp_path / "place.jsonl", [place]))
    for name in ("one", "other"):
        assert holders(home, MARK)
        home("forget", name, "--id", "e0", "--yes", "--no-build")
        assert [row["subject"] for row in home.refresh().rows("from item_labels order by all")] == [
            "one",
            "other",
        ]
    assert holders(home, MARK) == []


def test_an_action_goes_from_labels_that_match_nothing_and_from_those_that_come_later(home, tmp_path):
    def import_label(name, **place):
        label = {"run_id": "e0", "step": 0, "action": f"mail {MARK}", "rule": RULE["text"], "label": True}
        return home("import", "labels", write_lines(tmp_path / f"{name}.jsonl", [label | place]))

    home("import", "logs", log(tmp_path, "agent"), "--experiment", "agent")
    import_label("typo", action=f"male {MARK}")
    import_label("unlogged", step=7)
    home("forget", "agent", "--id", "e0", "--yes")
    assert "1 of 1 matched" in import_label("later")
    assert [row["item_id"] for row in home.refresh().rows("from item_labels")] == ["e0 step 0"]
    assert holders(home, MARK) == []


def test_without_ids_a_text_is_followed_to_any_line_and_no_other_goes(home):
    def import_texts(*texts):
        frame = pd.DataFrame({"p": 0.5, "text": texts, "user": [text[0] for text in texts]})
        Workspace(home.root).import_predictions(frame, name="chat", p="p", text="text", slice="user")

    import_texts("Other", "Hi", "Hi", MARK)
    import_texts(MARK, "Hi", "Hi", "Other")
    assert "stays in 1 other item: line 3" in home("forget", "chat", "--id=line 1", "--id=line 2", "--yes")
    import_texts("Other", MARK, "Hi")
    assert holders(home, MARK) == []
    assert Counter(row["text"] for row in home.records("items")) == {"Other": 3, "Hi": 3, None: 5}


def test_a_file_that_is_saved_again_does_not_bring_the_text_back(home):
    def import_text(text):
        frame = pd.DataFrame({"id": [1], "p": 0.5, "text": text})
        Workspace(home.root).import_predictions(frame, name="chat", p="p", id="id", text="text")

    import_text(f"Caf\u00e9 {MARK}\nBye")
    home("forget", "chat", "--id", 1, "--yes")
    import_text(f" Cafe\u0301\u00a0{MARK}\r\nBye ")
    assert holders(home, MARK) == []


def test_a_version_without_the_slice_is_searched_by_id_and_the_command_says_so(home):
    workspace, same = Workspace(home.root), {"name": "chat", "p": "p", "id": "id", "text": "text"}
    frame = pd.DataFrame({"id": [1, 2], "p": 0.5, "text": [MARK, "Hi"], "user": ["a", "b"]})
    workspace.import_predictions(frame, **same)
    workspace.import_predictions(frame.assign(text=["Masked", "Hi"]), slice="user", **same)
    output = home("forget", "chat", "--where", "user=a", "--yes")
    assert "1 version has no such slice" in output
    assert "These ids have different texts in different versions, and all of them go: 1." in output
    assert {row["text"] for row in home.records("items")} == {None, "Hi"}


def test_a_cluster_that_is_renamed_stays_in_its_half_of_the_recalibration(home, tmp_path):
    random = np.random.default_rng(0)
    p = random.random(400)
    frame = pd.DataFrame({"id": range(400), "p": p, "y": random.random(400) < p**2, "text": "Hi"})
    frame["thread"] = [f"退款{MARK * (n % 40 < 12)}{n % 40}" for n in range(400)]
    workspace = Workspace(home.root)
    workspace.import_predictions(frame, name="chat", p="p", id="id", label="y", text="text", cluster="thread")
    before = Home(shutil.copytree(home.root, tmp_path / "before")).refresh()
    assert before.row("from judge_quality")["recalibrated_brier"] > 0
    workspace.forget("chat", id=list(range(12)), yes=True)
    assert holders(home.refresh(), MARK) == []
    assert_same_figures(home, before)


def test_a_message_that_slipped_into_a_column_of_codes_goes(home, tmp_path):
    good, bad = {"case_id": 0, "type": "t", "status": "passed"}, {"case_id": 1, "status": f"a {MARK}"}
    home("import", "cases", write_lines(tmp_path / "c.jsonl", [good, good | bad]), "--suite", "suite")
    requests = [{"request_id": 0, "candidate": "allow"}, {"request_id": 1, "candidate": f"a {MARK}"}]
    home("import", "reviews", "--name", "gate", "--gate", write_lines(tmp_path / "g.jsonl", requests))
    for name in ("suite", "gate"):
        home("forget", name, "--id", 0, "--id", 1, "--yes")
    assert holders(home, MARK) == []
    assert {row["subject"] for row in home.refresh().rows("from data_quality")} == {"suite", "gate"}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_marker_is_erased_from_what_a_released_format_stored(home, tmp_path, version):
    """Each release's own code wrote its archive: a log with a label, a suite and a dataset."""
    shutil.unpack_archive(Path(__file__).with_name(f"format_{version}_marked.tar.gz"), home.root)
    assert {Path(file).parts[1] for file in holders(home, MARK)} == {"runs", "labels", "cases", "predictions"}
    before = Home(shutil.copytree(home.root, tmp_path / "before")).refresh()
    for request in (["agent", "--id", "e0"], ["suite", "--id", 0], ["chat", "--before", "2100-01-01"]):
        home("forget", *request, "--yes")
    assert holders(home.refresh(), MARK) == []
    assert_same_figures(home, before)
    assert {row["question"] for row in home.records("cases")} == {None, "Fine?"}


def test_all_removes_a_dataset_with_its_labels_and_leaves_the_others(home, tmp_path):
    import_chat(home, tmp_path)
    home("retire", "chat")
    home("ship", "chat", "--t-allow", 0.3, "--t-block", 0.7)
    workspace, frame = Workspace(home.root), pd.DataFrame({"id": [0], "p": 0.5})
    workspace.import_predictions(frame, name="other", p="p", id="id")
    workspace.import_labels(pd.DataFrame({"dataset": ["chat", "other"], "id": 0, "label": True}))
    home("report", "--text")
    assert "2 versions, 41 labels and 1 policy" in home("forget", "chat", "--all", "--yes")
    assert holders(home, MARK) == []
    assert [folder.parent.name for folder in home.folders()] == ["labels", "predictions"]
    workspace.import_predictions(frame, name="chat", p="p", id="id")
    assert workspace.query("select subject from item_labels").to_pylist() == [{"subject": "other"}]


def test_nothing_is_erased_without_a_yes_or_for_a_request_that_is_mistyped(home, tmp_path):
    import_chat(home, tmp_path)
    stored = {file: file.read_bytes() for file in home.root.glob("records/[a-z]*/*/*")}
    assert "Go ahead?" in home("forget", "chat", "--id", 0, input="n", exit_code=1)
    assert "the id 'typo'" in home("forget", "chat", "--id", 0, "--id", "typo", "--yes", exit_code=1)
    assert "no item meets" in home("forget", "chat", "--where", "user=A", "--yes", exit_code=1)
    assert "Its slices are: 'user'" in home("forget", "chat", "--where", "usr=a", "--yes", exit_code=1)
    assert "There are: 'chat'" in home("forget", "caht", "--all", "--yes", exit_code=1)
    for flags in ([], ["--all", "--id", 0], ["--where", "user"]):
        home("forget", "chat", *flags, "--yes", exit_code=2)
    with pytest.raises(ShieldmartError, match="the text of 1 item: 0"):
        Workspace(home.root).forget("chat", id=0)
    assert {file: file.read_bytes() for file in home.root.glob("records/[a-z]*/*/*")} == stored


@pytest.mark.parametrize("flags", [["--where", "user=a"], ["--all"]])
def test_a_kill_at_any_step_leaves_a_workspace_that_builds_and_a_second_run_finishes(
    home, tmp_path, monkeypatch, flags
):
    """A copy of the workspace is what a kill would leave. One is taken after each rename."""
    import_chat(home, tmp_path)
    home("import", "predictions", messages(tmp_path, {"id": 60, "p": 0.5}), *FLAGS, "--append")
    copies = []

    def copying(function):
        def call(*arguments):
            function(*arguments)
            copies.append(Home(shutil.copytree(home.root, tmp_path / f"killed {len(copies)}")))

        return call

    with monkeypatch.context() as patch:
        patch.setattr(records, "sync_folder", copying(records.sync_folder))
        home("forget", "chat", *flags, "--yes")
    assert len(copies) >= 4
    copies[len(copies) // 2].refresh()
    for copy in copies:
        check_folders(files := sorted(copy.root.glob("records/[a-z]*/*/*")))
        for file in files:
            verify(file)
        is_left = bool(copy.folders("predictions"))
        copy("forget", "chat", *flags, "--yes", "--no-build", exit_code=0 if is_left else 1)
        assert holders(copy, MARK) == []
