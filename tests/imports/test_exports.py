"""Files as classifiers, labelling tools, test harnesses and spreadsheets export them."""

import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from shieldmart import Workspace
from tests.support.cli import write_lines


def imported(home, file, *flags, **options):
    return home("import", "predictions", file, "--name", "x", *flags, **options)


def column(home, name):
    return [row[name] for row in home.records("predictions")]


def table(tmp_path, **columns):
    pd.DataFrame(columns).to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


@pytest.mark.parametrize("path", ["out.toxic", "out.TOXIC.score", "nested.result.toxic"])
def test_an_entry_of_a_list_is_picked_by_its_label(home, tmp_path, path):
    def entries(p):
        both = [{"label": "toxic", "score": p}, {"label": "fine", "score": 1 - p}]
        return sorted(both, key=lambda entry: -entry["score"])[: 1 if p == 0 else 2]

    rows = [{"out": entries(p), "nested": {"result": [entries(p)]}} for p in (0.25, 0.75, 0)]
    imported(home, write_lines(tmp_path / "a.jsonl", rows), "--p", path)
    assert column(home, "p") == [0.25, 0.75, None]


@pytest.mark.parametrize("kept", [1, 2])
def test_a_position_is_refused_in_lists_that_are_sorted_by_score(home, tmp_path, kept):
    toxic, fine = {"label": "toxic", "score": 0.9}, {"label": "fine", "score": 0.8}
    rows = [{"out": [toxic, fine][:kept], "y": "toxic"}, {"out": [fine, toxic][:kept], "y": "toxic"}]
    file = write_lines(tmp_path / "a.jsonl", rows)
    refusal = imported(home, file, "--p", "out.0.score", exit_code=1)
    assert "'fine' in some rows and 'toxic' in others" in refusal
    assert "--p out.LABEL" in refusal
    imported(home, file, "--p", "out.0.score", "--predicted", "out.0.label", "--label", "y")
    assert column(home, "p") == [0.1, 0.2]  # the chance that the predicted label is wrong


@pytest.mark.parametrize("named", [{}, {"label": "toxic"}])
def test_a_position_is_read_in_lists_of_one_order(home, tmp_path, named):
    rows = [{"out": [named | {"score": p}]} for p in (0.25, 0.75)]
    imported(home, write_lines(tmp_path / "a.jsonl", rows), "--p", "out.0.score")
    assert column(home, "p") == [0.25, 0.75]


def test_a_value_in_a_list_of_one_is_that_value(home, tmp_path):
    labels = ['["yes"]', "['no']", "[1]", '[{"choice": false}]', "[]", '["yes", "no"]']
    output = imported(home, table(tmp_path, p=["[0.5]"] * 6, y=labels), "--p", "p", "--label", "y")
    assert column(home, "label") == [True, False, True, False, None]
    assert "set aside 1 line" in output
    grades = table(tmp_path, id=[1], a=['[{"rating": 3}]'], b=[3.0])
    home("import", "ratings", grades, "--name", "r", "--item", "id", "--rater", "a", "--rater", "b")
    assert [row["grade"] for row in home.records("ratings")] == ["3", "3"]


def test_a_cell_with_several_choices_is_a_violation_if_any_is(home, tmp_path):
    flags = ["--p", "p", "--label", "y", "--positive", "Rude"]
    labels = ["Rude", "OK", '{"choices": ["Ad", "Rude"]}', "['Rude', 'Ad']"]
    imported(home, table(tmp_path, p=[0.5] * 4, y=labels), *flags)
    assert column(home, "label") == [True, False, True, True]
    joined = table(tmp_path, p=[0.5] * 3, y=["Ad, Rude", "Rude|Ad", "Ad; not Rude"])
    imported(home, joined, *flags, "--negative", "*")
    assert column(home, "label")[4:] == [True, True, False]
    for cell, cause in [('["Ad", "OK"]', "'ad', 'ok'"), ('["OK", "Rude", "OK"]', "votes of several people")]:
        assert cause in imported(home, table(tmp_path, p=[0.5] * 2, y=["OK", cell]), *flags, exit_code=1)


def test_a_share_of_raters_needs_its_threshold(home, tmp_path):
    file = table(tmp_path, p=[0.5] * 6, y=[0, 0.333, 0.5, 1, None, -1])
    assert "--label-at 0.5" in imported(home, file, "--p", "p", "--label", "y", exit_code=1)
    output = imported(home, file, "--p", "p", "--label", "y", "--label-at", 0.5, "--unlabelled", -1)
    assert column(home, "label") == [False, False, True, True, None, None]
    assert "6 items: 2 violations, 2 clean, 2 unlabelled." in output

    labels = table(tmp_path, dataset="x", id=["line 2", "line 3"], label=[0.25, 0.75])
    assert "--label-at" in home("import", "labels", labels, exit_code=1)
    assert "2 labels: 1 violation, 1 clean. 2 of 2 matched" in home(
        "import", "labels", labels, "--label-at", 0.5
    )


def test_any_numbers_that_rank_give_thresholds_in_their_scale_and_no_calibration(home, tmp_path):
    grades = [0] * 150 + [2] * 48 + [4, 6] + [0, 2] + [4] * 98 + [6] * 100
    labels = [False] * 200 + [True] * 200
    file = table(tmp_path, grade=grades, points=[5000 - 100 * grade for grade in grades], y=labels)
    assert "--scale score" in imported(home, file, "--p", "grade", exit_code=1)
    imported(home, file, "--p", "grade", "--label", "y", "--scale", "score")
    workspace = Workspace(home.root)
    safe = pd.read_csv(file).assign(y=lambda rows: ~rows.y)
    workspace.import_predictions(safe, name="y", p="points", label="y", scale="score", high_is_safe=True)
    home("report")
    pairs = home.rows("select t_allow, t_block, missed, p_allow from recommendations order by subject")
    assert [tuple(row.values()) for row in pairs] == [(3, 3, 2, None), (4700, 4700, 2, None)]
    aurocs = [row["auroc"] for row in home.rows("from judge_quality")]
    assert aurocs == pytest.approx([roc_auc_score(labels, grades)] * 2)
    assert home.rows("from calibration_summary") == home.rows("from calibration_bins") == []
    assert home.rows("select distinct brier from judge_quality") == [{"brier": None}]
    assert home.latest()["predictions"]["x"]["judges"]["grade"]["ece"] is None


@pytest.mark.parametrize(("scale", "lowest", "step"), [("score", 0, 1), ("probability", 0.982, 0.003)])
def test_scores_shift_only_on_the_day_that_they_rise(home, tmp_path, scale, lowest, step):
    """Grades are never flagged, and these probabilities always are, so only their mean can tell."""
    days = np.repeat(np.arange(6), 300)
    grades = np.random.default_rng(0).integers(0, 4, len(days)) + (days == 5)
    file = table(tmp_path, p=lowest + step * grades, ts=[f"2026-11-0{day + 1}" for day in days])
    imported(home, file, "--p", "p", "--time", "ts", "--scale", scale)
    home("report")
    shifted = home.rows("select day(day) as day, shifted from daily_rates where is_shifted")
    assert shifted == [{"day": 6, "shifted": "score"}]
    assert home.row("from violation_rates")["let_through"] == (None if scale == "score" else 0)
    assert "t_allow or more" not in (home.root / "report/index.html").read_text()


def test_an_import_tells_of_scores_that_are_missing_or_out_of_range(home, tmp_path):
    output = imported(home, table(tmp_path, p=[0.5] * 8 + [None, 1.5], n=1), "--p", "p")
    assert "1 score of p fell outside its scale" in output
    assert "10 items: 0 violations, 0 clean, 10 unlabelled. p left 1 unanswered." in output


@pytest.mark.parametrize(("first", "second"), [("7", "7.0"), ("7.0", "7"), ("007", "7"), ("7", "007")])
def test_an_append_refuses_an_id_that_is_spelled_anew(home, tmp_path, first, second):
    flags = ["--p", "p", "--id", "id", "--append"]
    imported(home, table(tmp_path, id=[first, "2.1"], p=0.5), *flags)
    assert f"{second} is stored as {first}" in imported(
        home, table(tmp_path, id=[second], p=0.5), *flags, exit_code=1
    )
    assert "last digits" in imported(home, table(tmp_path, id=["1.29403E+18"], p=0.5), *flags, exit_code=1)
    assert "2 rows" in imported(home, table(tmp_path, id=["2.10", "8.0"], p=0.5), *flags)


@pytest.mark.parametrize("indent", [None, 1])
def test_the_rows_of_a_json_document_are_named_by_their_path(home, tmp_path, indent):
    document = {"meta": [{"a": 1}], "data": {"rows": [{"p": 0.25}, {"p": 0.75}]}}
    (file := tmp_path / "d.json").write_text(json.dumps(document, indent=indent))
    for flags in ([], ["--rows", "data"]):
        assert "with --rows. Its arrays are: 'meta', 'data.rows'" in imported(
            home, file, "--p", "p", *flags, exit_code=1
        )
    imported(home, file, "--p", "p", "--rows", "data.rows")
    assert column(home, "p") == [0.25, 0.75]


def test_promptfoos_cases_keep_their_names_from_run_to_run(home, tmp_path):
    def result(test, prompt, **more):
        return {"testIdx": test, "promptIdx": prompt, "provider": {"id": "m"}, "success": True, **more}

    results = [
        result(0, 0, testCase={"description": "greets"}, latencyMs=40, cost=0.5),
        result(0, 1, testCase={"description": "greets"}, latencyMs=1, response={"cached": True}),
        result(1, 0, success=False, failureReason=2, gradingResult=None),
    ]
    for run, order in enumerate((results, results[::-1])):
        document = {"evalId": f"e{run}", "results": {"prompts": [{"raw": "x"}], "results": order}}
        (file := tmp_path / f"{run}.json").write_text(json.dumps(document))
        assert "3 cases: 2 passed, 1 failed." in home("import", "cases", file, "--suite", "s")
    cases = [(row["case_id"], row["elapsed_ms"]) for row in home.records("cases")]
    assert cases == [("greets", 40), ("greets (prompt 1)", None), ("test 1", None)] * 2
    assert len({row["dataset_hash"] for row in home.records("suite_run")}) == 1


def test_a_score_of_inspect_is_a_number_however_it_is_written(home, tmp_path):
    samples = [{"id": n, "scores": {"s": {"value": value}}} for n, value in enumerate(["1.00", 1e-05, "2"])]
    log = {"version": 2, "status": "success", "eval": {"task": "t"}, "samples": samples}
    (file := tmp_path / "log.json").write_text(json.dumps(log))
    assert "set aside 1 line" in home("import", "cases", file, "--suite", "s")
    assert [row["status"] for row in home.records("cases")] == ["passed", "failed"]


STRICT = {
    b"schemas.openxmlformats.org/spreadsheetml/2006/main": b"purl.oclc.org/ooxml/spreadsheetml/main",
    b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
}


def workbook(path, edits=(), **cells):
    book, sink = openpyxl.Workbook(), io.BytesIO()
    usual = {"B3": "id", "C3": "p", "D3": "text", "B4": 7, "C4": 0.25, "D4": "one_x000D_\ntwo"}
    for place, value in (usual | cells).items():
        book.active[place] = value
    book.save(sink)
    with zipfile.ZipFile(sink) as plain, zipfile.ZipFile(path, "w") as edited:
        for name in plain.namelist():
            content = plain.read(name)
            for old, new in dict(edits).items():
                content = content.replace(old, new)
            edited.writestr(name, content)
    return path


@pytest.mark.parametrize(
    "edits", [{}, STRICT, {b"</fills>": b"<fill/></fills>"}], ids=["plain", "strict", "fill"]
)
def test_a_workbook_is_read_whichever_program_wrote_it(home, tmp_path, edits):
    imported(home, workbook(tmp_path / "a.xlsx", edits), "--p", "p", "--id", "id", "--text", "text")
    ((line, item, text),) = ((row["line"], row["item_id"], row["text"]) for row in home.records("items"))
    assert (line, item, text) == (4, "7", "one\r\ntwo")


def test_an_error_in_a_cell_is_set_aside(home, tmp_path):
    assert "p is #DIV/0!" in imported(home, workbook(tmp_path / "a.xlsx", C5="#DIV/0!"), "--p", "p")


def test_a_stray_cell_far_away_does_not_fill_the_memory(home, tmp_path):
    assert "stray cell" in imported(
        home, workbook(tmp_path / "a.xlsx", XFD1048576=1), "--p", "p", exit_code=1
    )
