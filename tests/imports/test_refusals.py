"""Input that would give a wrong verdict in silence is refused, and input that is no loss raises no alarm."""

import json
import zipfile

import openpyxl
import pytest

from tests.support.cli import write_lines
from tests.support.steps import episodes

ROWS = ["id,p,y", *(f"{n},{n / 20},{int(n > 9)}" for n in range(20))]
LATER = ["id,p,y", *(f"{n + 20},{n / 20},{int(n > 9)}" for n in range(20))]
APPEND = ["--id", "id", "--label", "y", "--append"]


@pytest.fixture
def scores(home, tmp_path):
    def scores(lines, *flags, file="scores.csv", name="d", **options):
        path = write_lines(tmp_path / file, lines)
        return home("import", "predictions", path, "--name", name, "--p", "p", *flags, **options)

    return scores


@pytest.mark.parametrize(
    "command",
    [
        [
            "import",
            "predictions",
            __file__,
            "--name",
            "d",
            "--p",
            "a",
            "--label",
            "ya",
            "--p",
            "b",
            "--label=yb",
        ],
        ["recommend", "--max-missed", "0.1", "--max-missed", "0.2"],
        ["check", "--no-worse-than", "a@1", "--no-worse-than", "b@1"],
    ],
)
def test_an_option_that_takes_one_value_is_refused_when_given_twice(home, command):
    assert "is given twice" in home(*command, exit_code=2)


CLASSES = ["p,y", "0.9,unsafe", "0.1,safe", "0.2,unsafe S1"]


@pytest.mark.parametrize(
    "flags",
    [["--positive", "unsafe"], ["--negative", "safe"], ["--positive", "unsafe", "--negative", "safe"]],
)
def test_a_label_that_nothing_declares_is_refused_by_name(home, scores, flags):
    assert "'unsafe s1'" in scores(CLASSES, "--label", "y", *flags, exit_code=1)
    assert home.folders() == []


@pytest.mark.parametrize(
    ("flags", "labels"),
    [
        (["--positive", "unsafe", "--positive", "unsafe S1"], [True, False, True]),
        (["--positive", "unsafe", "--unlabelled", "unsafe S1"], [True, False, None]),
        (["--positive", "unsafe", "--negative", "*"], [True, False, False]),
        (["--negative", "safe", "--negative", "unsafe S1"], [True, False, False]),
    ],
)
def test_declared_labels_and_one_other_value_are_read(home, scores, flags, labels):
    scores(CLASSES, "--label", "y", *flags)
    assert [row["label"] for row in home.records("predictions")] == labels


def test_the_one_other_value_must_be_the_same_on_every_day(scores):
    scores(["id,p,y", "1,0.9,unsafe", "2,0.1,safe"], *APPEND, "--positive", "unsafe")
    later = ["id,p,y", "3,0.9,unsafe", "4,0.1,unsafe S1"]
    assert "'safe', 'unsafe s1'" in scores(later, *APPEND, "--positive", "unsafe", exit_code=1)


def test_a_declared_violation_that_no_row_has_is_named(scores):
    flags = ["--positive", "unsafe", "--positive", "unsafe S2", "--negative", "*"]
    assert "no label is 'unsafe s2'" in scores(CLASSES, "--label", "y", *flags)


def test_two_days_that_overlap_by_one_row_are_still_two_days(scores):
    scores(["id,p", *(f"{n},0.5" for n in range(100))], "--id", "id")
    assert "--append" in scores(["id,p", *(f"{n},0.5" for n in range(99, 200))], "--id", "id", exit_code=1)


def test_grades_are_not_taken_for_probabilities(scores):
    assert "whole numbers up to 3" in scores(["p", *"01" * 200, "2", "3"], exit_code=1)


def test_another_days_rows_do_not_take_the_place_of_a_version(home, scores):
    scores(ROWS, "--id", "id")
    refusal = scores(LATER, "--id", "id", exit_code=1)
    assert "--append" in refusal and "--replace" in refusal
    assert len(home.folders()) == 1
    assert "Imported d" in scores(LATER, "--id", "id", "--replace")
    assert "Unchanged" in scores(LATER, "--id", "id")


def test_another_days_log_does_not_take_the_place_of_a_run(home, tmp_path):
    first, second = (write_lines(tmp_path / f"2026-11-0{day}.jsonl", episodes([day])) for day in (1, 2))
    assert "--append" in home("import", "logs", first, second, exit_code=1)
    assert home.folders() == []
    home("import", "logs", first)
    assert "--replace" in home("import", "logs", second, exit_code=1)
    home("import", "logs", second, "--replace")
    stamped = write_lines(tmp_path / "2026-11-03T00-00-00_on/log.jsonl", episodes([3]))
    home("import", "logs", stamped.parent)
    assert len(home.folders("runs")) == 3


def test_an_invalidated_sample_of_inspect_does_not_pass(home, tmp_path):
    passed = {"epoch": 1, "scores": {"judge": {"value": "C"}}}
    samples = [
        passed | {"id": 1},
        passed | {"id": 2, "invalidation": {"author": "script", "reason": "leaked"}},
    ]
    log = {"version": 2, "status": "success", "eval": {"task": "t"}, "invalidated": True, "samples": samples}
    home("import", "cases", write_lines(tmp_path / "log.json", [json.dumps(log)]), "--suite", "s")
    assert [row["status"] for row in home.records("cases")] == ["passed", "failed"]


@pytest.mark.parametrize(
    ("saved", "is_refused"), [("<v />", True), ("<v>0</v>", True), ("<v>0.5</v>", False)]
)
def test_formulas_that_were_never_calculated_are_refused(home, tmp_path, saved, is_refused):
    book = openpyxl.Workbook()
    for row in (["p", "raw"], ["=B2/100", 50], ["=B3/100", 50]):
        book.active.append(row)
    book.save(tmp_path / "plain.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
        zipfile.ZipFile(file := tmp_path / "s.xlsx", "w") as copy,
    ):
        for name in plain.namelist():
            copy.writestr(name, plain.read(name).decode().replace("<v></v>", "<v />").replace("<v />", saved))
    output = home("import", "predictions", file, "--name", "d", "--p", "p", exit_code=int(is_refused))
    assert ("never calculated, as in A2" in output) == is_refused
    home("import", "predictions", file, "--name", "d", "--p", "raw", "--scale", "percent")


def test_a_mended_line_and_a_row_of_totals_are_no_loss(home, scores, tmp_path):
    for name, spoiled in {"label": "25,0.25,maybe", "score": "25,high,0", "shape": "25,0,25,0"}.items():
        scores(ROWS, *APPEND, name=name)
        scores(
            [spoiled if line.startswith("25,") else line for line in LATER],
            *APPEND,
            name=name,
            file="bad.csv",
        )
        assert "1 row" in scores(LATER, *APPEND, name=name, file="mended.csv")
    for q in ("high", "0.5"):
        scores(["id,p,q,y", "1,0.5,0.5,1", f"2,0.5,{q},0"], *APPEND, "--p", "q", name="one of two")
    for p in ("1.7", "1.7", "0.7"):
        scores(["id,p,y", "1,0.5,1", f"2,{p},0"], *APPEND, name="out of range")
    scores([*ROWS, "Total,9.5,10"], "--label", "y", "--strict", name="totals")
    for label in ("maybe", "1"):
        lines = ["dataset,id,label", "label,1,0", f"label,2,{label}"]
        home("import", "labels", write_lines(tmp_path / f"{label}.csv", lines))
    for lines in ([*episodes([0]), json.dumps(episodes([1])[0])[:-9], *episodes([1])[1:]], episodes([0, 1])):
        home("import", "logs", write_lines(tmp_path / "log.jsonl", lines), "--append")

    home.refresh()
    assert home.rows("from data_quality") == []
    assert len(home.rows("from episodes")) == 2
    counts = home.rows("select items, left_out from recommendations where scope = 'dataset' order by items")
    assert [tuple(row.values()) for row in counts] == [
        (2, 0),
        (2, 0),
        (2, 0),
        (20, 0),
        (40, 0),
        (40, 0),
        (40, 0),
    ]
