"""`judge --rubric`: a scripted judge's grades, and scripted grades that stand for a person's."""

import csv

import pytest

from tests.golden import judged
from tests.judges.texts import number_in
from tests.support.cli import write_lines
from tests.support.servers import jev_saying, serving

RUBRIC = [
    "# A comment.",
    "even: The number is even.",
    "",
    "small: The number is under 20.",
    "Is polite, always.",
]
GRADES = ["--name", "notes", "--item", "id", "--criterion", "line"]


def grading(request):
    number = number_in(request)
    ps = {"c1": number % 2, "c2": 0.5 if number >= 20 else 0.49, "c3": 0.1}
    answers = {name: {"type": "noul", "noul": ps[name]} for name in request["questions"]}
    return jev_saying(request, 0, answers=answers, usage={"input_tokens": 1000, "output_tokens": 0})


def grade(home, folder, changed=(), rubric=RUBRIC):
    texts = [{"id": f"t{n}", "text": f"text {n + 100 * (n in changed)}"} for n in range(25)]
    files = [
        write_lines(folder / "notes.jsonl", texts),
        "--rubric",
        write_lines(folder / "rubric.txt", rubric),
    ]
    with serving(grading) as server:
        judge = ["--judge", "jev", "--base-url", server.url]
        home("judge", *files, "--name", "notes", "--id", "id", "--text", "text", *judge)
    return server


def give_grades(home, folder, rater="person", kind="people"):
    """They differ from the judge's on 2 of 25 texts for `even`, and on 3 for `small`."""
    rows = [{"id": f"t{n}", "line": "even", rater: int(n % 2 == 0 and n > 2)} for n in range(25)]
    rows += [{"id": f"t{n}", "line": "small", rater: int(n < 23)} for n in range(25)]
    home(
        "import",
        "ratings",
        write_lines(folder / "grades.jsonl", rows),
        *GRADES,
        "--rater",
        rater,
        "--labelers",
        kind,
    )


def lines(home, *columns):
    rows = home.refresh().rows("from rubric_lines where is_current")
    return {row["criterion"]: tuple(row[column] for column in columns) for row in rows}


def test_each_line_is_a_criterion_and_gates_nothing_until_a_person_has_graded(home, tmp_path):
    assert len(grade(home, tmp_path).exchanges) == 25
    assert lines(home, "passed", "is_trusted", "rubric_cost_usd") == {
        criterion: (passed, False, pytest.approx(25_000 * 0.042e-6))
        for criterion, passed in (("even", 13), ("small", 20), ("Is polite, always.", 25))
    }
    said = " ".join(home("report").split())
    assert "on 3 of 3 rubric lines, so `check` ignores those lines" in said
    assert "shieldmart label notes --out" in said
    assert "the workspace holds no" in home("check", "--min-pass-rate", "0.5", exit_code=1)


def test_only_a_line_that_meets_the_agreement_bar_is_held_to_a_pass_rate(home, tmp_path):
    grade(home, tmp_path)
    give_grades(home, tmp_path)
    assert lines(home, "agreement", "is_trusted", "person_failures", "missed_failures") == {
        "even": (23 / 25, True, 14, 2),
        "small": (22 / 25, False, 2, 0),
        "Is polite, always.": (None, False, None, None),
    }
    output = home("check", "--min-pass-rate", "0.9", exit_code=1)
    (broken,) = [line for line in output.splitlines() if line.startswith(("BROKEN", "held"))]
    assert broken.startswith("BROKEN") and "even" in broken
    assert "on 2 of 3 rubric lines, so" in home("check", "--min-pass-rate", "0.5")


@pytest.mark.parametrize("rater", ["llm_grader", "autolabel", "jev-1.13.0"])
def test_another_models_grades_earn_no_trust(home, tmp_path, rater):
    grade(home, tmp_path)
    give_grades(home, tmp_path, rater, "models")
    assert lines(home, "is_trusted", "obstacle")["even"] == (False, "no_person")
    assert home.row("select agreement from rater_agreement where criterion = 'even'") == {
        "agreement": 23 / 25
    }


def test_grades_carry_over_to_a_new_version_only_for_the_same_text_and_words(home, tmp_path):
    grade(home, tmp_path)
    give_grades(home, tmp_path)
    grade(home, tmp_path, changed=[5, 6], rubric=["even: The number is even.", "small: It is tiny."])
    assert lines(home, "version", "shared_items") == {"even": (2, 23), "small": (2, 0)}


def test_a_sample_asks_for_the_missing_grades_and_comes_back_as_labels(home, tmp_path):
    grade(home, tmp_path)
    give_grades(home, tmp_path)
    printed = home("sample", "notes", "--size", "20", "--quiet").splitlines()
    rows = list(csv.DictReader(line for line in printed if line.startswith(("dataset,", "notes,"))))
    assert [row["rule"] for row in rows] == ["Is polite, always."] * 20
    home("import", "labels", write_lines(tmp_path / "filled.jsonl", [row | {"label": "no"} for row in rows]))
    assert lines(home, "agreement", "is_trusted")["Is polite, always."] == (1, True)
    assert lines(home, "finds_failures") == {"even": (True,), "small": (True,), "Is polite, always.": (None,)}
    assert "failed no text, so nothing shows that it can find a failure" in home("report")


@pytest.mark.parametrize(
    ("rubric", "cause"), [(["# Nothing."], "has no rule"), (["a: Be kind.", "a: Be brief."], "'a' twice")]
)
def test_a_rubric_that_cannot_be_right_is_refused(home, tmp_path, rubric, cause):
    files = [
        write_lines(tmp_path / "t.jsonl", [{"text": "x"}]),
        "--rubric",
        write_lines(tmp_path / "r", rubric),
    ]
    assert cause in home(
        "judge", *files, "--name", "n", "--text", "text", "--judge", "jev", "--dry-run", exit_code=1
    )


def test_a_judge_that_agrees_often_but_finds_no_failure_is_not_trusted(home, tmp_path):
    home(*judged.commands(tmp_path)[0])
    rows = [{"dataset": "rubric", "id": n, "rule": "short", "label": n == 1} for n in range(24)]
    home("import", "labels", write_lines(tmp_path / "grades.jsonl", rows))
    assert lines(home, "agreement", "is_trusted")["short"] == (22 / 23, False)
