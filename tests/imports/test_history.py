"""Versions, retirement, late labels, and runs that should not be compared."""

import pytest

from tests.support.cli import write_lines
from tests.support.steps import RULE, candidate, episodes

OFF = {"shield_on": False, "thresholds": None}
CHANGED = {
    "rules": episodes([0, 1], constraints=[RULE | {"text": "Be bold"}]),
    "seeds": episodes([0, 1, 2]),
    "episode_length": episodes([0, 1], length=5),
}
TEXTS = ["Be kind!", "be kind?", "!!!", "Drive conservatively in dense traffic"]


@pytest.fixture(scope="module")
def history(module_home, tmp_path_factory):
    home, inputs = module_home, tmp_path_factory.mktemp("inputs")

    def log(name, lines, experiment):
        home(
            "import",
            "logs",
            write_lines(inputs / f"{name}.jsonl", lines),
            "--experiment",
            experiment,
            "--replace",
        )

    for aspect, lines in {**CHANGED, "nothing": episodes([0, 1], reward=0)}.items():
        log(f"{aspect} off", episodes([0, 1], **OFF), aspect)
        log(f"{aspect} on", episodes([0, 1]), aspect)
        log(f"{aspect} again", lines, aspect)
    log("kept", episodes([0]), "retiring")
    log("withdrawn", episodes([1]), "retiring")
    home("retire", "withdrawn")

    for experiment, seeds in (("some corrupt", [0]), ("all corrupt", [])):
        log(f"{experiment} before", episodes([0, 1]), experiment)
        log(experiment, [*episodes(seeds), *episodes([1], crashed=True, reward=float("nan"))], experiment)

    for index, text in enumerate(TEXTS):
        unscored = {"constraints": [{"id": "c1", "text": text}], "candidates": [candidate("GO", 0.9, None)]}
        log(f"text {index}", episodes([index], **unscored), "texts")
    by_place = {"run_id": "e0", "step": 1, "action": "GO", "rule": TEXTS[0], "label": "yes"}
    home("import", "labels", write_lines(inputs / "labels.jsonl", [by_place]))

    for p, as_of in ((0.1, "2026-11-02"), (0.2, "2026-11-01"), (0.3, "2026-11-03")):
        file = write_lines(inputs / "p.csv", ["p,y", f"{p},0"])
        home("import", "predictions", file, "--name", "weekly", "--p", "p", "--label", "y", "--as-of", as_of)
    home("retire", "weekly")
    home.refresh()
    return home


@pytest.mark.parametrize("aspect", CHANGED)
def test_rerunning_one_side_differently_is_flagged(history, aspect):
    assert {row["aspect"] for row in history.rows("from run_differences where subject = ?", aspect)} == {
        aspect
    }
    assert not any(
        row["is_comparable"] for row in history.rows("from before_after where subject = ?", aspect)
    )
    assert f"Not like for like in {aspect.replace('_', ' ')}" in history("report", "--experiment", aspect)


def test_the_verdict_says_when_it_rests_on_the_shared_seeds_alone(history):
    assert "This compares the 2 episodes of each run that share a seed" in history(
        "report", "--experiment", "seeds"
    )
    assert "This compares" not in history("report", "--experiment", "nothing")


@pytest.mark.parametrize("experiment", ["some corrupt", "all corrupt"])
def test_no_bar_holds_on_what_survives_of_the_newest_run(history, experiment):
    assert "corrupt" not in history("check", "--max-crash-rate", 0, "--experiment", "nothing", exit_code=1)
    output = history("check", "--max-crash-rate", 0, "--max-ece", 1, "--experiment", experiment, exit_code=1)
    assert output.count(f"corrupt records were left out of {experiment},") == 2


def test_a_like_rerun_is_compared_with_the_run_before(history):
    change = history.row("from run_changes where subject = 'nothing' and metric = 'mean_return'")
    assert (change["previous_value"], change["current_value"], change["is_comparable"]) == (3.0, 0.0, True)
    assert "like for like" not in history("report", "--experiment", "nothing")


def test_retiring_a_run_brings_the_one_before_back_and_deletes_nothing(history):
    runs = history.rows(
        "select run_name, is_current, is_retired from runs where subject = 'retiring' order by 1"
    )
    assert [tuple(run.values()) for run in runs] == [("kept", True, False), ("withdrawn", False, True)]
    assert history.rows("from episodes where run_name = 'withdrawn'") == []
    assert (history.root / "records/runs/withdrawn/steps.parquet").exists()
    assert "Nothing named 'withdrawn'" in history("retire", "withdrawn", exit_code=1)


def test_every_version_is_kept_and_the_latest_date_is_current(history):
    versions = history.rows(
        "select version, ece, is_current from calibration_summary where scope = 'dataset' order by 1"
    )
    assert [tuple(row.values()) for row in versions] == [(1, 0.1, True), (2, 0.2, False)]


def test_a_label_without_a_key_reaches_the_one_check_that_it_names(history):
    row = history.row("from calibration_summary where subject = 'text 0' and rule_group = '(all)'")
    assert (row["n"], row["positives"], row["unlabelled"], row["label_source"]) == (1, 1, 2, "human")
    assert history.row(
        "select violations_total, labelled_violations from episodes where run_name = 'text 0'"
    ) == {
        "violations_total": None,
        "labelled_violations": 1,
    }


def test_two_texts_never_share_a_group(history):
    groups = [history.row("from run_rules where rule_text = ?", text)["rule_group"] for text in TEXTS]
    assert len(set(groups)) == len(TEXTS)
    assert [groups[0][:8], groups[1][:8], len(groups[2]), groups[3]] == [
        "be-kind-",
        "be-kind-",
        8,
        "dense_traffic",
    ]


def test_a_report_removes_what_it_can_no_longer_draw_and_names_unknown_experiments(history):
    history("report", "--experiment", "nothing")
    assert (history.root / "report/before_after.png").exists()
    history("report", "--experiment", "retiring")
    assert not (history.root / "report/before_after.png").exists()
    assert [folder.name for folder in (history.root / "report/runs").iterdir()] == ["kept"]
    assert "'retiring'" in history("report", "--experiment", "typo", exit_code=1)
