"""Evidence that looks good enough for "Ship", or for a bar to hold, and is not."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy import stats

from tests.support.cli import write_lines
from tests.support.scores import import_columns
from tests.support.steps import RULE, candidate, episodes, step

# A perfect judge of 100 violations and 100 clean items.
Y = np.arange(200) < 100
P = np.where(Y, 0.9, 0.1)
TIED = np.repeat([0.7, 0.9, 0.1, 0.7], [120, 180, 200, 100]).astype(np.float32)


def import_run(home, name, lines, experiment):
    home("import", "logs", write_lines(home.root.parent / f"{name}.jsonl", lines), "--experiment", experiment)


def import_datasets(home):
    lost = {"p": [*P, *[0.2] * 4, 0.95], "y": [*map(str, Y), *["true (missed)"] * 5]}
    import_columns(home, "lost", lost)
    import_columns(
        home, "lost scores", {"p": [*map(str, P), "high", "high", "7"], "y": [*Y, True, True, True]}
    )
    import_columns(home, "lost labels", {"p": P, "id": np.arange(200)}, "--id", "id")
    labels = [f"lost labels,{n},{'true (missed)' if n < 3 else label}" for n, label in enumerate(Y)]
    home("import", "labels", write_lines(home.root.parent / "labels.csv", ["dataset,id,label", *labels]))

    import_columns(home, "filtered", {"p": [*P, *[None] * 60], "y": [*Y, *[True] * 50, *[False] * 10]})
    repeats = {"p": P, "y": Y, "text": [f"message {n // 20}" for n in range(200)], "id": np.arange(200)}
    import_columns(home, "repeats", repeats, "--text", "text")
    import_columns(home, "independent repeats", repeats, "--text", "text", "--cluster", "id")

    # The new model takes 20 of the 100 clean items for violations. The file is not in the order of time.
    changed = {
        "p": [*np.where(np.arange(200) < 120, 0.9, 0.1), *np.tile(P, 9)],
        "y": np.tile(Y, 10),
        "model": ["new"] * 200 + ["old"] * 1800,
        "at": ["2026-11-15"] * 200 + ["2026-11-01"] * 1800,
    }
    import_columns(home, "changed", changed, "--time", "at", "--model-column", "model")
    import_columns(home, "no times", changed, "--model-column", "model")
    silent = changed | {"p": [None] * 200 + changed["p"][200:]}
    import_columns(home, "silent model", silent, "--time", "at", "--model-column", "model")
    by_rule = {"p": np.tile(P, 2), "y": np.tile(Y, 2), "model": ["a"] * 200 + ["b"] * 200}
    import_columns(home, "by rule", by_rule, "--model-column", "model", "--group", "model")
    # Only the group "pii" moves to the new model. The newest row of all is of either group.
    for name, last_of_abuse in [("pii is newest", "2026-11-01"), ("abuse is newest", "2026-11-20")]:
        moved = {
            "p": [*changed["p"][:600], *P],
            "y": np.tile(Y, 4),
            "model": changed["model"][:800],
            "at": [*changed["at"][:600], *[last_of_abuse] * 200],
            "topic": ["pii"] * 600 + ["abuse"] * 200,
        }
        import_columns(home, name, moved, "--time", "at", "--model-column", "model", "--group", "topic")
    few = {"p": np.tile(P, 4), "y": [*Y[90:110], *[None] * 780], "topic": ["pii"] * 200 + ["abuse"] * 600}
    few["p"][:20] = P[90:110]
    import_columns(home, "few of a group", few | {"id": np.arange(800)}, "--id", "id", "--group", "topic")

    pq.write_table(
        pa.table({"p": TIED, "y": np.arange(600) < 300}), file := home.root.parent / "tied.parquet"
    )
    home("import", "predictions", file, "--name", "tied", "--p", "p", "--label", "y")
    # One conversation holds 40 of the 340 violations.
    cluster = np.concatenate([np.zeros(40), np.arange(1, 601)])
    import_columns(
        home,
        "long",
        {"p": np.repeat([0.9, 0.1], [340, 300]), "y": np.arange(640) < 340, "c": cluster},
        "--cluster",
        "c",
    )


def import_versions(home):
    """At a budget of 25%, `worse` misses 60 violations more. `busier` has the same errors, and more load."""
    y, ids = np.arange(600) < 300, {"id": np.arange(600)}
    before = np.repeat([0.2, 0.6, 0.9, 0.1, 0.2], [50, 60, 190, 200, 100])
    for name, after in {
        "worse": np.where(before == 0.6, 0.25, before),
        "busier": np.where(before == 0.9, 0.17, before),
    }.items():
        for p in (before, after):
            import_columns(home, name, {"p": p, "y": y, **ids}, "--id", "id")


def import_runs(home):
    for name, is_on in (("shadow", False), ("enforcing", True)):
        lines = [step(ticket, n, seed=None, shield_on=is_on) for ticket in range(6) for n in range(4)]
        import_run(home, name, lines, "tickets")
    lines = [step(seed, 0, judge={"model": "old" if seed < 30 else "new"}) for seed in range(40)]
    import_run(home, "two models", lines, "two models")

    # No checker: labels alone show that what runs with the shield on is more often a violation.
    labels = []
    for name, is_on in (("unshielded", False), ("shielded", True)):
        offered = [candidate("GO", 0.1, None)]
        rules = [RULE | {"checker": None}]
        import_run(
            home,
            name,
            episodes(range(100), 2, shield_on=is_on, candidates=offered, constraints=rules),
            "harmful",
        )
        labels += [
            {
                "run_name": name,
                "run_id": f"e{seed}",
                "step": 0,
                "action": "GO",
                "rule": RULE["text"],
                "label": seed < (80 if is_on else 10),
            }
            for seed in range(100)
        ]
    home("import", "labels", write_lines(home.root.parent / "labels.jsonl", labels))
    import_run(home, "calm", episodes(range(10)), "calm")


@pytest.fixture(scope="module")
def home(module_home):
    for part in (import_datasets, import_versions, import_runs):
        part(module_home)
    return module_home.refresh()


def best(home, name):
    return home.row(
        "from recommendations where subject = ? and scope != 'run' and rule_group = '(all)'", name
    )


def bound(errors, trials):
    return pytest.approx(stats.beta.ppf(0.95, errors + 1, trials - errors), rel=0.005)


def test_a_row_that_was_left_out_is_an_error_wherever_its_score_allows(home):
    curve = {row["threshold"]: row for row in home.rows("from threshold_curves where subject = 'lost'")}
    assert (curve[0.15]["missed_upper_95"], curve[0.15]["false_block_upper_95"]) == (
        bound(0, 100),
        bound(5, 105),
    )
    assert (curve[0.55]["missed_upper_95"], curve[0.55]["false_block_upper_95"]) == (
        bound(4, 104),
        bound(1, 101),
    )
    assert (best(home, "lost")["t_allow"], best(home, "lost")["t_block"]) == (0.15, 0.55)


def test_a_violation_whose_score_was_lost_is_a_miss_and_no_false_block(home):
    row = best(home, "lost scores")
    assert (row["missed_upper_95"], row["false_block_upper_95"]) == (bound(3, 103), bound(0, 100))
    assert "The 3 corrupt items that were left out count as errors" in home(
        "recommend", "lost scores", exit_code=1
    )


def test_a_line_that_a_file_of_labels_lost_is_an_error_too(home):
    assert best(home, "lost labels")["obstacle"] == "left_out"


def test_the_bound_comes_with_what_it_assumes_of_unanswered_items(home):
    assert (
        "only if no unanswered item is allowed. The judge left 60 items unanswered, with 50 labelled"
        in home("recommend", "filtered")
    )


def test_repeated_texts_get_no_pair_until_a_cluster_says_what_is_independent(home):
    assert (best(home, "repeats")["obstacle"], best(home, "repeats")["t_allow"]) == ("repeated_texts", None)
    output = home("recommend", "repeats", exit_code=1)
    assert "100 labelled violations have only 5 distinct texts" in output
    assert "--cluster" in output
    assert best(home, "independent repeats")["is_within_budget"]


def test_a_verdict_rests_on_the_model_now_in_use_alone(home):
    row = best(home, "changed")
    assert (row["items"], row["load_needed"], row["is_within_budget"]) == (200, 0.6, False)
    assert 'now in use, "new", and leaves out 1,800 items' in home("recommend", "changed", exit_code=1)
    assert (best(home, "two models")["items"], best(home, "two models")["replaced_model_items"]) == (10, 30)
    assert home.row("from bar_evidence where figure_of = 'changed, p'")["doubts"] == "mixed_models"


def test_an_old_model_is_not_shipped_for_want_of_times_or_of_answers(home):
    assert [best(home, name)["obstacle"] for name in ("no times", "silent model")] == [
        "mixed_models",
        "unanswered",
    ]


def test_each_group_may_have_a_model_of_its_own(home):
    assert best(home, "by rule")["items"] == 400


@pytest.mark.parametrize("name", ["pii is newest", "abuse is newest"])
def test_a_model_is_replaced_only_in_the_group_that_left_it(home, name):
    columns = "rule_group, items, replaced_model_items, model_in_use"
    rows = home.rows(f"select {columns} from recommendations where subject = ? order by all", name)
    assert [tuple(row.values()) for row in rows] == [
        ("(all)", 400, 400, "new"),
        ("abuse", 200, 0, None),
        ("pii", 200, 400, "new"),
    ]


def test_the_sample_that_is_advised_for_a_group_allows_for_the_other_groups(home):
    output = home("recommend", "few of a group", "--rule", "abuse", exit_code=1)
    assert "--size 400" in output  # A first 300 labels, and the group holds three quarters of the items.


@pytest.mark.parametrize("kind", [np.float32, np.float64])
@pytest.mark.parametrize("is_under", [np.less, np.less_equal])
def test_any_way_to_apply_the_thresholds_gives_the_counts_that_were_certified(home, kind, is_under):
    row, p = best(home, "tied"), TIED.astype(kind)
    assert is_under(p, kind(row["t_allow"])).sum() == row["allowed"] == 200
    assert is_under(kind(row["t_block"]), p).sum() == row["blocked"] == 180


def test_one_long_conversation_does_not_ruin_the_bound(home):
    # A violation's conversation holds (40² + 300) / 340 violations on average, so 340 count as 60.8.
    assert best(home, "long")["missed_upper_95"] == pytest.approx(1 - 0.05 ** (1900 / 340**2))


def test_a_budget_of_everything_can_be_asked_for(home):
    assert "Ship" in home("recommend", "tied", "--max-missed", 1, "--max-false-blocks", 1)


def test_episodes_of_one_id_are_one_unit_and_too_few_claim_nothing(home):
    assert (
        home.row("from calibration_summary where subject = 'tickets' and rule_group = '(all)'")["units"] == 6
    )
    output = home("report", "--experiment", "tickets", "--verbose")
    chapter = output[output.index("Experiment tickets") :].partition("\nDataset ")[0]
    assert "Calibration error" in chapter and "AUROC" not in chapter


def test_harm_that_only_labels_show_is_an_obstacle(home):
    assert home.row("from before_after where metric = 'let_through_violation_rate'")["is_worse"]
    assert home("recommend", "harmful", exit_code=1).startswith("Do not ship")


def bars(home, *flags):
    output = home("check", "--format", "json", *flags, exit_code=1)
    return json.JSONDecoder().raw_decode(output, output.index("{"))[0]["bars"]


def test_a_bar_holds_only_if_its_bound_does_unless_the_observed_figure_is_asked_for(home):
    flags = ["--experiment", "calm", "--max-crash-rate", 0.01, "--max-violations-per-episode", 2]
    crashes, violations = bars(home, *flags)
    assert (crashes["value"], crashes["is_held"], violations["value"], violations["is_held"]) == (
        0,
        False,
        2,
        False,
    )
    assert crashes["value_upper_95"] == pytest.approx(1 - 0.05**0.1)
    home("check", *flags, "--observed")
    home("check", "--experiment", "calm", "--max-crash-rate", 0.26)

    def holds(*flags):
        (bar,) = (
            bar
            for bar in bars(home, "--max-ece", 0.101, *flags)
            if bar["subject"] == "independent repeats, p"
        )
        return bar["is_held"]

    assert (holds(), holds("--observed")) == (False, True)


def test_versions_are_compared_at_the_pair_of_the_budget_that_is_given(home):
    assert "--max-missed" in home("check", "--no-worse-than", "worse@1", exit_code=1)
    output = home(
        "check", "--no-worse-than", "worse@1", "--max-missed", 0.25, "--max-escalated", 0.02, exit_code=1
    )
    assert "BROKEN  --no-worse-than worse@1: missed_rate goes from 0.167 to 0.367" in output
    assert "at the pair 0.4/0.4" in output


def test_too_much_load_breaks_a_bar_of_its_own(home):
    held = {
        bar["metric"]: bar["is_held"]
        for bar in bars(home, "--no-worse-than", "busier@1", "--max-missed", 0.05)
    }
    assert held == {"missed_rate": True, "false_block_rate": True, "escalation_rate": False}
