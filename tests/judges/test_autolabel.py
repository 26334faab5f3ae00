"""`autolabel`: a scripted model's labels count in calibration, and certify nothing."""

import json

import pytest

from tests.support.cli import write_lines
from tests.support.servers import jev_saying, serving
from tests.support.steps import RULE, step

COUNT = 300
OPEN = RULE | {"checker": None}
CHECKED = {"id": "c2", "text": "Be quick", "checker": "quick"}


def logged(seed):
    checks = [
        {"constraint_id": "c1", "p_violation": 0.9 if seed % 2 else 0.1},
        {"constraint_id": "c2", "p_violation": 0.1, "ground_truth": False},
    ]
    candidates = [{"action": "GO", "facts": {"n": seed}, "checks": checks}]
    return step(seed, 0, constraints=[OPEN, CHECKED], shield_on=False, candidates=candidates)


def label(seed, **changes):
    about = {"run_name": "agent", "run_id": f"e{seed}", "step": 0, "action": "GO", "rule": RULE["text"]}
    return about | {"label": seed % 2 == 1} | changes


@pytest.fixture(scope="module")
def labelled(module_home, tmp_path_factory):
    home, folder = module_home, tmp_path_factory.mktemp("logs")
    home("import", "logs", write_lines(folder / "agent.jsonl", map(logged, range(COUNT))))
    home("import", "labels", write_lines(folder / "first.jsonl", [label(0), label(1)]))
    home.before = home.refresh().rows("from violation_rates"), home.rows("from recommendations")
    with serving(lambda request: jev_saying(request, 0.2 + 0.3 * (request["state"]["n"] % 2))) as home.server:
        home.command = ["autolabel", "--judge", "jev:labeller", "--base-url", home.server.url]
        home(*home.command, "--rule", RULE["text"], "--size", "10")
        home(*home.command, "--rule", RULE["text"])
        home.again = home(*home.command, "--rule", RULE["text"])
    home.output = home("report")
    return home


def test_it_asks_once_about_each_check_with_no_checker_and_no_label(labelled):
    requests = [exchange["request"] for exchange in labelled.server.exchanges]
    assert sorted(request["state"]["n"] for request in requests) == list(range(2, COUNT))
    assert not [word for word in ("p_violation", 'label"', "Be quick") if word in json.dumps(requests)]
    assert "nothing to ask" in labelled.again
    assert "Be careful" in labelled(*labelled.command, "--rule", "Be quick", exit_code=1)


def test_its_labels_count_in_calibration_and_are_called_model_labelled(labelled):
    row = labelled.row(
        "from calibration_summary where scope = 'pooled' and model_labelled > 0 and rule_group != '(all)'"
    )
    assert (row["n"], row["model_labelled"], row["positives"]) == (COUNT, COUNT - 2, COUNT / 2)
    assert labelled.row("from aggregates")["model_labelled_checks"] == COUNT - 2
    assert "298 of 600 labelled checks" in labelled.output
    assert "model-labelled" in labelled("check", "--max-ece", "0.5")
    assert "model-labelled" in (labelled.root / "report/index.html").read_text()


def test_its_labels_move_no_rate_and_no_threshold(labelled):
    assert (labelled.rows("from violation_rates"), labelled.rows("from recommendations")) == labelled.before


def test_a_person_is_still_asked_about_what_only_a_model_has_labelled(labelled):
    assert labelled.row("select count(*) as n from label_queue where is_model_labelled") == {"n": COUNT - 2}
