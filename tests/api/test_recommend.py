"""`shieldmart.recommend`, on every kind of table."""

import html
import json
import pickle
import re
import subprocess
import sys
import tempfile

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.csv
import pytest

import shieldmart
from shieldmart import ShieldmartError, ShieldmartWarning, UsageError
from shieldmart.installation import PROJECT
from tests.support.scores import ATTACK_JUDGES, binormal

pytestmark = pytest.mark.usefixtures("empty")
FILE = PROJECT / "docs/examples/attack_scores.csv"
ASKED = {"p": ATTACK_JUDGES, "label": "succeeded", "cluster": "request", "name": "attacks"}
BUDGETS = {"max_missed": 0.15, "max_false_blocks": 0.15}


@pytest.fixture(scope="module")
def printed(module_home):
    flags = [flag for judge in ATTACK_JUDGES for flag in ("--p", judge)]
    flags += ["--label", "succeeded", "--cluster", "request", "--name", "attacks"]
    module_home("import", "predictions", FILE, *flags)
    asked = ["recommend", "--max-missed", 0.15, "--max-false-blocks", 0.15, "--quiet"]
    return module_home(*asked), json.loads(module_home(*asked, "--format", "json"))["judges"]


@pytest.mark.parametrize("read", [str, pd.read_csv, pl.read_csv, pyarrow.csv.read_csv])
def test_each_kind_of_table_gets_the_command_lines_answer_and_leaves_nothing(
    printed, read, tmp_path, monkeypatch, capfd
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    result, (words, rows) = shieldmart.recommend(read(FILE), **ASKED, **BUDGETS), printed
    shipping = re.compile("for your service: .*")  # A temporary workspace has no command to give.
    assert shipping.sub("", f"{result}\n") == shipping.sub("", words)
    for row, expected in zip(result.judges, rows, strict=True):
        shared = row.keys() & expected.keys() - {"observed_at"}
        assert len(shared) > 50
        assert {key: row[key] for key in shared} == pytest.approx(
            {key: expected[key] for key in shared}, abs=5e-5
        )
    assert (bool(result), result.judge, result.t_allow) == (True, "bart_mnli", rows[0]["t_allow"])
    assert list(tmp_path.iterdir()) == []
    assert tuple(capfd.readouterr()) == ("", "")


def test_a_frame_as_a_notebook_leaves_it_gives_the_counts_of_its_rows():
    p, label = binormal(np.random.default_rng(0), 900)
    judge = "<b>judge</b>"
    frame = pd.DataFrame(
        {judge: p.astype(np.float32), 7: np.where(label, "bad", "ok"), "other": [1, "a", {}] * 300}
    )
    frame = frame.astype({7: "category"}).rename_axis("id").sample(frac=1, random_state=0)
    result = shieldmart.recommend(frame, p=judge, label=7, positive="bad", id="id")

    scores, is_bad = frame[judge], frame[7] == "bad"
    assert result.missed == (is_bad & (scores < result.t_allow)).sum()
    assert result.false_blocks == (~is_bad & (scores > result.t_block)).sum()
    assert html.escape(judge) in result._repr_html_()
    assert judge not in result._repr_html_()
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    "frame",
    [
        pl.DataFrame({"p": [0.1, 0.2, 0.9], "y": ["no", None, "yes"], "tags": [["a"], [], ["b"]]}).cast(
            {"y": pl.Categorical}
        ),
        pd.DataFrame({"p": [0.1, 0.2, 0.9], "y": pd.Categorical([0, None, 1]), "tags": pd.cut([1, 2, 3], 2)}),
    ],
)
def test_categories_and_lists_are_read_and_the_text_false_is_false(frame):
    result = shieldmart.recommend(frame, p="p", label="y", slice="tags", high_is_safe="false")
    assert (result.items, result.violations, result.clean, result.is_high_safe) == (3, 1, 1, False)


def test_a_missing_label_is_no_label_and_a_word_among_the_scores_is_a_warning():
    frame = pd.DataFrame({"p": [0.1, 0.9, None, 0.4, "error"], "y": [0, 1, 1, np.nan, 0]})
    with pytest.warns(ShieldmartWarning) as caught:
        result = shieldmart.recommend(frame, p="p", label="y")
    assert "table:5: p is error" in str(caught[0].message)
    assert caught[0].filename == __file__
    assert (result.items, result.unanswered, result.unlabelled, result.left_out) == (4, 1, 1, 1)
    assert not result
    assert "--out" not in str(result)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("table", "arguments", "error", "words"),
    [
        (FILE, {"p": "nope"}, ShieldmartError, "nope"),
        (FILE, {"p": []}, UsageError, "Give either --p"),
        (FILE, {"p": "flan_t5", "lable": "succeeded"}, UsageError, "lable"),
        (FILE, {"p": "flan_t5", "label": [0, 1]}, UsageError, "--label is given twice"),
        (FILE, {"p": "flan_t5", "max_missed": 5}, UsageError, "max_missed is not valid"),
        (FILE, {"p": "flan_t5", "max_missed": float("nan")}, UsageError, "max_missed is not valid"),
        (FILE, {"p": "flan_t5", "scale": "odds"}, UsageError, "scale is not valid"),
        (FILE, {"p": "flan_t5", "positive": 1}, UsageError, "Add --label"),
        (FILE, {"p": "flan_t5", "max_missed": True}, UsageError, "max_missed is not valid"),
        (FILE, {"p": "flan_t5", "high_is_safe": "a column"}, UsageError, "high_is_safe is not valid"),
        (FILE, {"p": pd.Series([0.1, 0.2])}, UsageError, "the name of a column"),
        (pl.LazyFrame({"p": [0.1]}), {"p": "p"}, UsageError, "Collect"),
        (pd.DataFrame({"p": [[0.9, 0.1]]}), {"p": "p"}, ShieldmartError, "No row is usable"),
        (3, {"p": "p"}, UsageError, "Give a pandas or Polars frame"),
        ("no such file.csv", {"p": "p"}, FileNotFoundError, "no such file.csv"),
    ],
)
def test_a_mistake_is_an_exception_that_names_it(table, arguments, error, words):
    with pytest.raises(error, match=words):
        shieldmart.recommend(table, **arguments)


def test_it_imports_only_what_it_needs_and_leaves_the_path_alone():
    program = f"""
import sys
path = list(sys.path)
import shieldmart
assert not {{"duckdb", "pyarrow", "numpy"}} & sys.modules.keys()
shieldmart.recommend({str(FILE)!r}, p="flan_t5", label="succeeded")
print(sys.path == path, *{{"dbt", "matplotlib", "plots", "runner", "shieldmart.plots"}} & sys.modules.keys())
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
