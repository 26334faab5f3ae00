"""Which label counts, case by case, for datasets, runs and rubrics."""

import json

import pytest

from tests.golden import judged
from tests.support.cli import write_lines
from tests.support.pages import headline, page_of
from tests.support.scores import import_columns
from tests.support.steps import RULE, candidate, step

IDS = {"id": ["a", "b", "c"], "p": [0.9, 0.5, 0.1]}
# The first item is 2 to 1 once Ann has changed her mind, the second tied, and the third is ruled on.
VOTES = [
    *[(0, "Ann", True), (0, "bob", False), (0, "cy", True), (0, "ann", False)],
    *[(1, "ann", False), (1, "bob", True)],
    *[(2, "ann", True), (2, "bob", True), (2, "cy", False)],
]


def give(home, rows, *flags, **options):
    return home("import", "labels", write_lines(home.root.parent / "labels.jsonl", rows), *flags, **options)


def label_all(home, dataset, label, *flags, **columns):
    return give(home, [{"dataset": dataset, "id": id, "label": label, **columns} for id in IDS["id"]], *flags)


def import_unlabelled_run(home, name, facts):
    offered = [candidate("GO", 0.5, None) | {"facts": {"body": facts}}]
    lines = [step(0, number, candidates=offered) for number in range(3)]
    home("import", "logs", write_lines(home.root.parent / f"{name}.jsonl", lines), "--experiment", name)


def vote(home, addresses):
    output = give(
        home,
        [addresses[n] | {"labeler": who, "label": label} for n, who, label in VOTES],
        "--labelers",
        "people",
    )
    give(
        home,
        [address | {"labeler": "big-judge", "label": True} for address in addresses],
        "--labelers",
        "models",
    )
    give(home, [addresses[2] | {"labeler": "cy", "label": False}], "--ruling")
    return output


@pytest.fixture(scope="module")
def home(module_home):
    home, home.said = module_home, {}
    for name, second, flags in [
        ("corrected", {"y": [True] * 3, "t": list("xyz")}, ["--text", "t"]),
        ("reused", {}, []),
        ("linked", {}, []),
    ]:
        import_columns(home, name, IDS | {"t": list("xyz")}, "--id", "id", *flags)
        label_all(home, name, False)
        home.said[name] = import_columns(
            home, name, IDS | second | {"p": [0.8, 0.4, 0.2]}, "--id", "id", *flags
        )
    import_columns(home, "linked", IDS | {"p": [0.8, 0.4, 0.2]}, "--id", "id", "--same-items")

    for p in (0.1, 0.2):
        import_columns(home, "ruled again", IDS | {"p": [p] * 3, "y": [False] * 3}, "--id", "id")
        label_all(home, "ruled again", True, "--ruling")

    import_columns(home, "withdrawn", IDS, "--id", "id")
    import_columns(home, "withdrawn", IDS | {"p": [0.1] * 3}, "--id", "id")
    label_all(home, "withdrawn", True)
    home("retire", "withdrawn")

    for name, labeler, kind in [
        ("pullman", "team-pullman", "people"),
        ("qwen", "qwen2.5-72b-instruct", "models"),
    ]:
        import_columns(home, name, IDS, "--id", "id")
        label_all(home, name, True, "--labelers", kind, labeler=labeler)

    import_columns(home, "voted", IDS | {"y": [True, False, True]}, "--id", "id")
    home.said["voted"] = vote(home, [{"dataset": "voted", "id": id} for id in IDS["id"]])
    import_unlabelled_run(home, "first", "hello")
    vote(home, [{"run_id": "e0", "step": n, "action": "GO", "rule": RULE["text"]} for n in range(3)])
    import_unlabelled_run(home, "alike", "hello")
    import_unlabelled_run(home, "unlike", "goodbye")
    home(*judged.commands(home.root.parent / "judged")[0])
    texts = sorted(row["item_id"] for row in home.records("rubric_items"))[:3]
    vote(home, [{"dataset": "rubric", "id": id, "rule": "even"} for id in texts])

    # Some bins of the diagram hold only a model's labels.
    import_columns(home, "mixed", {"id": list(range(100)), "p": [n / 100 for n in range(100)]}, "--id", "id")
    give(
        home,
        [
            {"dataset": "mixed", "id": n, "label": n > 9, "labeler": "big-judge" if n > 19 else "human"}
            for n in range(60)
        ],
    )
    return home.refresh()


def labels(home, subject, *columns):
    rows = home.rows("from item_labels where subject = ? and is_current order by item_id", subject)
    return [tuple(row[name] for name in columns) if columns else row["label"] for row in rows]


def test_a_versions_own_label_beats_one_carried_over_and_the_conflicts_are_reported(home):
    assert labels(home, "corrected") == [True] * 3
    assert "another version on 3 items" in home("recommend", "corrected", exit_code=1)


def test_an_id_alone_carries_no_label_over_and_the_import_says_so(home):
    assert home.row("from recommendations where subject = 'reused' and is_current")["unlabelled"] == 3
    assert "labels of 3 ids do not carry over" in home.said["reused"]
    assert "carry over" not in home.said["corrected"]


def test_importing_the_file_again_with_same_items_carries_them_over(home):
    assert labels(home, "linked", "label", "is_carried_over") == [(False, True)] * 3


def test_the_same_file_of_labels_counts_again_for_a_new_version(home):
    assert labels(home, "ruled again") == [True] * 3


def test_the_labels_of_a_retired_version_do_not_move_to_the_one_before(home):
    assert home.row("from recommendations where subject = 'withdrawn'")["unlabelled"] == 3


def test_a_labeler_is_what_it_was_declared_to_be_whatever_its_name(home):
    counted = home.rows("from recommendations where subject in ('pullman', 'qwen') order by subject")
    assert [row["violations"] for row in counted] == [3, 0]


@pytest.mark.parametrize("subject", ["voted", "first", "rubric"])
def test_the_majority_of_latest_answers_counts_a_tie_is_a_violation_and_a_ruling_settles(home, subject):
    assert labels(home, subject, "label", "votes", "violation_voters", "is_disputed", "is_ruled") == [
        (False, 3, "cy", True, False),
        (True, 2, "bob", True, False),
        (False, 3, "ann, bob", False, True),
    ]


def test_the_import_counts_the_disputes(home):
    assert "Labelers disagree on 3 items" in home.said["voted"]


def test_a_label_of_a_place_reaches_a_later_run_only_where_the_facts_are_the_same(home):
    assert labels(home, "alike") == [False, True, False]
    assert labels(home, "unlike") == []


def test_a_models_labels_hold_no_bar(home):
    output = home("check", "--max-ece", 1, "--observed", "--format", "json", exit_code=1)
    bars = {
        bar["subject"]: bar for bar in json.JSONDecoder().raw_decode(output, output.index("{"))[0]["bars"]
    }
    assert "3 of the 3 checks are model-labelled" in bars["qwen, p"]["reason"]


def test_a_dataset_with_labels_by_people_and_by_a_model_is_drawn(home):
    assert "could not be drawn" not in home("report")
    assert "predictions_mixed" in home.latest()["plots"]
    assert headline(page_of(home))


def test_a_new_labeler_is_refused_until_it_is_declared_and_is_then_remembered(home):
    row = {"dataset": "pullman", "id": "a", "label": True}
    stored = home.folders()
    refusal = give(home, [row | {"labeler": "newcomer"}, row | {"labeler": "ann"}], exit_code=1)
    assert "'newcomer' are new to this workspace. Say what they are with --labelers people or" in refusal
    assert "knows 'ann' as people" in give(
        home, [row | {"labeler": "ann"}], "--labelers", "models", exit_code=1
    )
    assert "no labeler or time" in give(home, [row, row | {"label": False}], exit_code=1)
    assert home.folders() == stored
