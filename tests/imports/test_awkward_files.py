"""Files from other tools that are easy to misread. Each figure is worked out by hand."""

import json
from datetime import datetime

import pytest

from tests.support.cli import write_lines
from tests.support.steps import RULE, candidate, episodes

PLAIN = ["--p", "p", "--label", "y"]
WITHHELD = ["p,y", "0.9,1", "0.95,1", "0.1,0", "0.05,0", "0.9,-1", "0.85,-1"]
NAN = float("nan")
# The file's name, its lines, the flags, and the n and ECE of its first judge.
PREDICTIONS = {
    "None is no label": (
        "a.csv",
        ["p,y", "0.9,bad", "0.1,ok", "0.95,None"],
        [*PLAIN, "--positive", "bad"],
        2,
        0.1,
    ),
    "None is named": (
        "a.csv",
        ["p,y", "0.9,bad", "0.1,None"],
        [*PLAIN, "--positive", "bad", "--negative", "none"],
        2,
        0.1,
    ),
    "withheld is declared clean": (
        "a.csv",
        WITHHELD,
        [*PLAIN, "--positive", "1", "--negative", "*"],
        6,
        1.75 / 6,
    ),
    "withheld is unlabelled": (
        "a.csv",
        WITHHELD,
        [*PLAIN, "--positive", "1", "--unlabelled", "-1"],
        4,
        0.075,
    ),
    "two positives": (
        "a.csv",
        ["p,y", "0.9,a", "0.9,b", "0.1,c"],
        [*PLAIN, "--positive", "a", "--positive", "b"],
        3,
        0.1,
    ),
    "one judge is NaN or bad": (
        "a.jsonl",
        [{"a": 0.9, "b": b, "y": 0} for b in (NAN, 1.5, "error", 0.5)],
        ["--p", "a", "--p", "b", "--label", "y"],
        4,
        0.9,
    ),
    "rounding error": ("a.csv", ["p,y", "1.00001,0", "-0.0001,0", "1.001,0"], PLAIN, 2, 0.5),
    "percent signs": ("a.csv", ["p,y", "93%,1", "7 %,0"], PLAIN, 2, 0.07),
    "percent": ("a.csv", ["p,y", "93,1", "1,0", "13%,0"], [*PLAIN, "--scale", "percent"], 3, 0.07),
    "logit": ("a.csv", ["p,y", "1.0986122886681098,1", "-1000,0"], [*PLAIN, "--scale", "logit"], 2, 0.125),
    "safe logit": (
        "a.csv",
        ["p,y", "1.0986122886681098,1"],
        [*PLAIN, "--scale", "logit", "--high-is-safe"],
        1,
        0.25,
    ),
    # 1 - 0.9 is in the bin of 0.15: |0.25 - 1| / 2. In the bin below, it would give 0.475.
    "high is safe": ("a.csv", ["p,y", "0.9,1", "0.85,0"], [*PLAIN, "--high-is-safe"], 2, 0.375),
    "a classifier": (
        "a.csv",
        ["p,y,guess", "0.8,cat,Cat", "0.6,f,n", "0.5,,cat"],
        [*PLAIN, "--predicted", "guess"],
        2,
        0.4,
    ),
    "the exact name wins": ("a.jsonl", [{"P": 0.1, "p": 0.9, "y": 1}], ["--p", "P", "--label", "y"], 1, 0.9),
    "keys change case": ("a.jsonl", [{"P": 0.9, "y": 1}, {"p": 0.9, "Y": 1}], PLAIN, 2, 0.1),
    "the last of a key": ("a.jsonl", ['{"p": 0.1, "y": 1, "p": 0.9}'], PLAIN, 1, 0.1),
    "a bar in a name": ("a.csv", ["p|q,p,y", "0.1,0.9,1", ",0.8,0"], ["--p", "p|q", "--label", "y"], 1, 0.9),
    "a wrapped header": ("a.csv", ['id,"Notes', '(optional)",p,y', "1,ok,0.9,1", "2,,0.2,0"], PLAIN, 2, 0.15),
    "trailing commas": ("a.csv", ["id,p,y", "1,0.9,1,", "2,0.2,0,"], PLAIN, 2, 0.15),
    "a trailing comma in the header": ("a.csv", ["id,p,y,", "1,0.9,1", "2,0.2,0"], PLAIN, 2, 0.15),
    "a decimal comma is no padding": ("a.csv", ["p,y", "0.9,1", "0,1,"], PLAIN, 1, 0.1),
    "a row of totals": ("a.csv", ["id,p,y", "a,0.9,1", "b,0.1,0", "", "Total,1,1"], PLAIN, 2, 0.1),
    "a nested score": (
        "a.jsonl",
        [{"s": {"a": 0.3, "a/b.c": [0, p]}, "y": y} for p, y in ((1e-9, 0), (0.6, 1))],
        ["--p", "s.a/b.c.1", "--label", "y"],
        2,
        0.2,
    ),
    "JSON in a cell": ("a.csv", ["s,y", '"{""p"": 0.9}",1'], ["--p", "s.p", "--label", "y"], 1, 0.1),
    "half an emoji": (
        "a.jsonl",
        [{"p": 0.1, "y": 1, "text": text} for text in ("\ud83d", "\\ud83d")],
        PLAIN,
        2,
        0.9,
    ),
    "spellings of truth": ("a.csv", ["p,y", "0.9,Y", "0.9,t", "0.9,1.0", "0.1,N"], PLAIN, 4, 0.1),
    "spellings of a positive": (
        "a.csv",
        ["p,y", "0.9,TRUE", "0.9,1", "0.1,no"],
        [*PLAIN, "--positive", "1"],
        3,
        0.1,
    ),
}
PAIR = ["--item", "id", "--rater", "a", "--rater", "b"]
# Three of four agree, and chance is a half.
GRADES = [(1, 1), (1, 0), (0, 0), (0, 0)]
RATINGS = {
    "an array": (
        "a.json",
        [json.dumps([{"id": i, "a": a, "b": b} for i, (a, b) in enumerate(GRADES)], indent=2)],
        PAIR,
    ),
    "two spellings": (
        "a.csv",
        ["id,a,b", *(f"{i},{bool(a)},{'ny'[b]}" for i, (a, b) in enumerate(GRADES))],
        PAIR,
    ),
    "a row for each rating": (
        "a.csv",
        [
            "doc,turn,who,grade",
            *(f"{i // 2},{i % 2},{'ab'[r]},{g[r]}" for r in (0, 1) for i, g in enumerate(GRADES)),
        ],
        ["--item", "doc", "--item", "turn", "--rater-column", "who", "--grade", "grade"],
    ),
}


@pytest.fixture(scope="module")
def awkward(module_home, tmp_path_factory):
    home, inputs = module_home, tmp_path_factory.mktemp("inputs")
    home.outputs = {
        name: home("import", kind, write_lines(inputs / file, lines), "--name", name, *flags)
        for kind, cases in (("predictions", PREDICTIONS), ("ratings", RATINGS))
        for name, (file, lines, flags, *_) in cases.items()
    }
    rounded = [candidate("GO", 1.00001, None) | {"facts": None}]
    home(
        "import", "logs", write_lines(inputs / "agent-2026-11-13.jsonl", episodes([0], 1, candidates=rounded))
    )
    label = {"key": "ab", "run_id": "e0", "step": 0, "action": "GO", "rule": RULE["text"], "label": True}
    home("import", "labels", write_lines(inputs / "labels.jsonl", [label]))
    return home.refresh()


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_file_of_predictions_gives_its_figures(awkward, name):
    first = awkward.rows("select n, ece from calibration_summary where subject = ? order by judge", name)[0]
    assert (first["n"], first["ece"]) == pytest.approx(PREDICTIONS[name][3:])


@pytest.mark.parametrize("name", RATINGS)
def test_a_file_of_ratings_gives_its_kappa(awkward, name):
    row = awkward.row("from rater_agreement where subject = ?", name)
    assert (row["items"], row["cohens_kappa"], row["grades_only_a"]) == (4, 0.5, None)


def test_a_bad_score_costs_its_own_judge_and_nan_is_no_answer(awkward):
    name = "one judge is NaN or bad"
    row = awkward.row("from calibration_summary where subject = ? and judge = 'b'", name)
    assert (row["n"], row["unanswered"]) == (1, 1)
    problems = awkward.rows("select line, reason from data_quality where subject = ?", name)
    assert [tuple(row.values()) for row in problems] == [(2, "probability_out_of_range"), (3, "wrong_type")]


def test_a_label_with_a_key_and_a_place_finds_a_check_that_has_no_facts(awkward):
    assert awkward.row("select p_violation, label from episode_checks") == {"p_violation": 1, "label": True}


def test_a_log_is_dated_by_its_name(awkward):
    assert awkward.row("from runs")["created"] == datetime(2026, 11, 13)


@pytest.mark.parametrize("scores", [[93, 1, 0, 0.5, 100], [2.2, -1.3, 0.4, 0.7, 5], [40, 60, 0.5]])
def test_scores_on_another_scale_give_no_figure(home, tmp_path, scores):
    file = write_lines(tmp_path / "a.csv", ["p,y", *(f"{score},1" for score in scores)])
    assert "--scale" in home("import", "predictions", file, "--name", "x", *PLAIN, exit_code=1)
    assert home.folders() == []


@pytest.mark.parametrize(
    ("questions", "expected"),
    [
        (['"Delete it, he said', "push?", 'Is it 15"', "read?"],) * 2,
        (['"a\tb"', '"two\nlines"', '"say ""hi"""', "d"], ["a\tb", "two\nlines", 'say "hi"', "d"]),
    ],
)
def test_a_tsv_is_read_whether_or_not_it_quotes(home, tmp_path, questions, expected):
    lines = [f"c{i}\t{question}\tt\tfailed" for i, question in enumerate(questions)]
    file = write_lines(tmp_path / "a.tsv", ["case_id\tquestion\ttype\tstatus", *lines])
    home("import", "cases", file, "--suite", "s", "--strict")
    assert [row["question"] for row in home.records("cases")] == expected


def test_a_time_is_read_in_its_unit_or_set_aside(home, tmp_path):
    times = [
        "20260304",
        "46085.25",
        "1772604000",
        "1772604000000",
        "1772604000000000",
        "2026/03/04 06:00",
        "7",
    ]
    output = home(
        "import", "labels", write_lines(tmp_path / "a.csv", ["key,label,ts", *(f"k,1,{t}" for t in times)])
    )
    assert [row["labelled_at"] for row in home.records("labels")] == [
        datetime(2026, 3, 4),
        *[datetime(2026, 3, 4, 6)] * 5,
    ]
    assert "a.csv:8: ts is 7" in output


def test_a_problem_names_its_line_below_titles_blank_lines_and_wrapped_values(home, tmp_path):
    lines = [
        "Title",
        "note,p,y",
        '"a',
        "",
        '7,b",0.1,0',
        "",
        "c,high,0",
        "d,0.1",
        '"e"x,0.1,0',
        "f,0.1,0,1,2",
        ",,,,,,",
    ]
    home(
        "import",
        "predictions",
        write_lines(tmp_path / "a.csv", lines),
        "--name",
        "x",
        *PLAIN,
        "--group",
        "note",
    )
    assert sorted(row["line"] for row in home.records("problems")) == [7, 8, 9, 10]
    assert [(row["line"], row["rule_group"]) for row in home.records("predictions")] == [(3, "a\n\n7,b")]


@pytest.mark.parametrize(
    ("lines", "flags", "cause"),
    [
        (["id,who,g", "1,a,x", "1,a,y", "1,b,x"], [], "'1' / 'a' twice, on lines 2 and 3"),
        (["id,who,g", "1,a,x", "2,a,y"], [], "names only 'a'"),
        (["id,who,g", "1,a,x", "1,b,z"], ["--order", "x,y"], "'z' is not in --order"),
        (["id,who,g", "1,a,x", "1,b,x"], ["--order", "x,X"], "repeats a grade"),
    ],
)
def test_ratings_that_cannot_be_compared_are_refused(home, tmp_path, lines, flags, cause):
    long = ["--name", "x", "--item", "id", "--rater-column", "who", "--grade", "g"]
    assert cause in home(
        "import", "ratings", write_lines(tmp_path / "a.csv", lines), *long, *flags, exit_code=1
    )
    assert home.folders() == []
