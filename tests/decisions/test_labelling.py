"""From unlabelled traffic, through `sample` and `label`, to estimates that were worked out by hand."""

import csv
import io
import re

import numpy as np
import pyarrow as pa
import pytest

from tests.support.cli import write_lines
from tests.support.scores import import_columns
from tests.support.steps import RULE, step

OPEN_RULE = RULE | {"checker": None}


def sampled(home, *arguments):
    lines = home("sample", *arguments).splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith(("Drew", "Warning"))))


def give_back(home, rows, answer, *flags):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(row | {"label": answer(row)} for row in rows)
    return home("import", "labels", "-", *flags, input=text.getvalue())


def unscored(action, p, **more):
    return {"action": action, "checks": [{"constraint_id": "c1", "p_violation": p}], **more}


def test_a_sample_hides_the_score_comes_back_half_done_and_goes_on_where_it_stopped(home):
    texts = [f"=cmd, no. {index}" for index in range(200)]
    columns = {"id": [f"m{index}" for index in range(200)], "p": np.linspace(0.0123, 0.9876, 200), "t": texts}
    import_columns(home, "chat", columns, "--id", "id", "--text", "t")
    first = sampled(home, "chat", "--size", 40)
    assert list(first[0]) == ["dataset", "id", "version", "shieldmart_key", "text", "label"]
    assert [row["text"] for row in first] == [f"'=cmd, no. {row['id'][1:]}" for row in first]
    assert "Every label" in home("import", "labels", "-", input="dataset,id,label\nchat,m1,\n", exit_code=1)

    done = {row["id"]: int(row["id"][1:]) >= 150 for row in first[:25]}
    assert "Skipped 15 rows" in give_back(home, first, lambda row: done.get(row["id"], ""))
    second = sampled(home, "chat", "--size", 15)
    assert {row["id"] for row in second} == {row["id"] for row in first[25:]}
    labelled = home.refresh().rows("select item_id, label from judged_items where label is not null")
    assert {row["item_id"]: row["label"] for row in labelled} == done


def test_true_is_a_violation_in_a_dataset_whose_own_labels_mean_the_opposite(home):
    import_columns(home, "safe", {"p": [0.9, 0.1], "y": [True, None]}, "--high-is-safe")
    give_back(home, sampled(home), lambda row: True)
    items = home.refresh().rows("select item_id, label from judged_items order by all")
    assert items == [{"item_id": "line 2", "label": False}, {"item_id": "line 3", "label": True}]


def test_a_label_follows_its_id_to_a_new_version_unless_the_text_differs(home):
    flags = ("--id", "id", "--text", "t")
    import_columns(home, "chat", {"id": ["a", "b"], "t": ["same", "old"], "p": [0.1, 0.2]}, *flags)
    give_back(home, sampled(home), lambda row: True)
    import_columns(home, "chat", {"id": ["a", "b"], "t": ["same", "new"], "p": [0.3, 0.4]}, *flags)
    assert [row["id"] for row in sampled(home)] == ["b"]


def test_labels_that_follow_their_ids_keep_the_weights_that_they_were_drawn_with(home):
    """As below. The second version's score says nothing, and among the labels 31 of 70 are violations."""
    import_columns(home, "chat", {"id": range(1000), "p": [0.1] * 900 + [0.8] * 100}, "--id", "id")
    rows = [{"dataset": "chat", "id": id, "label": ""} for id in [*range(20), *range(900, 950)]]
    give_back(home, rows, lambda row: row["id"] == 0 or row["id"] >= 920)
    waiting = [row["id"] for row in sampled(home)]
    import_columns(home, "chat", {"id": range(1000), "p": [0.5] * 1000}, "--id", "id", "--same-items")
    assert [row["id"] for row in sampled(home)] == waiting
    rates = home.refresh().rows("select violation_rate from violation_rates")
    assert rates == [{"violation_rate": pytest.approx(0.9 * 1 / 20 + 0.1 * 30 / 50)}] * 2
    shares = home.row("select observed, weighted_observed from calibration_bins where is_current and bin = 5")
    assert shares == pytest.approx({"observed": 31 / 70, "weighted_observed": 0.105})

    # No label stands for items that the first version never had, however alike their scores are.
    import_columns(home, "chat", {"id": range(1500), "p": [0.1] * 1500}, "--id", "id", "--same-items")
    newest = home.refresh().row("select unreached, violation_rate from violation_rates where is_current")
    assert newest == {"unreached": 500, "violation_rate": None}


def test_each_label_stands_for_its_stratum(home):
    """Of 900 items at 0.1, 20 labels hold 1 violation. Of 100 at 0.8, 50 hold 30."""
    label = [True] + [False] * 19 + [None] * 880 + [True] * 30 + [False] * 20 + [None] * 50
    import_columns(home, "chat", {"p": [0.1] * 900 + [0.8] * 100, "y": pa.array(label)})
    said = home("report", "--verbose")
    rates, calibration = home.row("from violation_rates"), home.row("from calibration_summary")
    assert (rates["labelled"], rates["let_through"], rates["let_through_labelled"]) == (70, 900, 20)
    assert rates["violation_rate"] == pytest.approx(0.9 * 1 / 20 + 0.1 * 30 / 50)
    assert rates["let_through_violation_rate"] == pytest.approx(1 / 20)
    # Four times the labels halve an interval, and fewer do where they are a fair part of all the items.
    assert 2 * 70 < rates["labels_to_halve"] < 3 * 70
    assert calibration["weighted_ece"] == pytest.approx(0.9 * 0.05 + 0.1 * 0.2)
    assert calibration["ece"] == pytest.approx((20 * 0.05 + 50 * 0.2) / 70)
    # 45 of the 105 violations score 0.1, and 40 of the 895 clean items 0.8.
    auroc = (60 * 855 + (45 * 855 + 60 * 40) / 2) / (105 * 895)
    assert home.row("from judge_quality")["auroc"] == pytest.approx(auroc)
    assert re.search(r"Items that are violations: 10.5%.*an estimate from 70 labels", said)
    assert re.search(r"ECE.*: 0.0650.*an estimate from 70 labels", said)
    assert home.latest()["violation_rates"][0]["violation_rate"] == 0.105
    assert home.row("from bar_evidence")["value_upper_95"] == calibration["weighted_ece_ci_high"]


def test_labels_that_a_model_made_give_no_rate(home):
    import_columns(home, "chat", {"p": np.linspace(0, 1, 50)})
    rows = [row | {"labeler": "my-llm"} for row in sampled(home, "--size", 30)]
    give_back(home, rows, lambda row: False, "--labelers", "models")
    rates = home.refresh().row("select labelled, violation_rate from violation_rates")
    assert rates == {"labelled": 0, "violation_rate": None}
    assert len(sampled(home)) == 50


def test_a_persons_label_of_an_action_stands_against_a_later_one_by_a_model(home, tmp_path):
    line = step(1, 0, constraints=[OPEN_RULE], candidates=[unscored("GO", 0.5)])
    home("import", "logs", write_lines(tmp_path / "agent.jsonl", [line]))
    rows = sampled(home)
    give_back(home, [row | {"labeler": "me"} for row in rows], lambda row: True, "--labelers", "people")
    give_back(home, [row | {"labeler": "my-llm"} for row in rows], lambda row: False, "--labelers", "models")
    found = home.refresh().row("select label, label_source from episode_checks")
    assert found == {"label": True, "label_source": "me"}


def test_a_label_whose_version_cannot_be_read_reaches_no_version(home):
    import_columns(home, "chat", {"p": [0.1, 0.9]})
    one, other = sampled(home)
    give_back(home, [one, other | {"version": "first"}], lambda row: True)
    assert len(home.refresh().rows("from judged_items where label is not null")) == 1


def test_an_answer_reaches_the_action_that_was_shown_and_no_other_with_the_same_facts(home, tmp_path):
    lines = [
        step(1, number, constraints=[OPEN_RULE], executed=action)
        | {"candidates": [unscored(action, p, facts={"booking": "R-1"})]}
        for number, (action, p) in enumerate([("look_up", 0.01), ("cancel", 0.95)])
    ]
    home("import", "logs", write_lines(tmp_path / "agent.jsonl", lines))
    shown = home("label", "--size", 1, input="y\n")
    (action,) = (action for action in ("look_up", "cancel") if f"Action: {action}" in shown)
    assert "booking: R-1" in shown
    assert home.refresh().row("select action from episode_checks where label") == {"action": action}


def test_the_shields_effect_is_estimated_from_labels_of_actions_that_have_no_facts(home, tmp_path):
    """A quarter of the proposals are violations, and the shield blocks them all."""
    for side, is_on in [("off", False), ("on", True)]:
        lines = [
            step(seed, 0, constraints=[OPEN_RULE], shield_on=is_on)
            | {"candidates": [unscored("bad" if is_bad else "fine", 0.9 if is_bad else 0.1)]}
            | {"decision": "allow", "executed": "bad" if is_bad else "fine"}
            | ({"decision": "block", "executed": None} if is_on and is_bad else {})
            for seed in range(400)
            for is_bad in [seed % 4 == 0]
        ]
        home("import", "logs", write_lines(tmp_path / f"{side}.jsonl", lines))
    give_back(home, sampled(home, "--size", 300), lambda row: row["text"] == "bad")
    said = " ".join(home("report", "--verbose").split())
    assert "The shield cuts estimated violations from 25.0% to 0.0%." in said
    change = home.row("from before_after where metric = 'let_through_violation_rate'")
    assert change["difference_ci_low"] < -0.25 < change["difference_ci_high"] < 0
    assert "goes from 0.25 to 0 for on" in home("check", "--no-worse-than", "off")
