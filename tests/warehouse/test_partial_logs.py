"""Logs that lack something, or say it twice, never come out better for it."""

import json

import pytest

from shieldmart.installation import PROJECT
from tests.support.cli import write_lines
from tests.support.steps import RULE, candidate, episodes, step

PLAIN = {"id": "c1", "text": "Be careful"}
SECOND = {"id": "c2", "text": "Be kind"}


def checked(action, **truths):
    checks = [{"constraint_id": rule, "p_violation": 0.1, "ground_truth": t} for rule, t in truths.items()]
    return {"action": action, "checks": checks}


def one_step(*candidates, rules=(PLAIN,)):
    return [step(0, 0, constraints=rules, candidates=candidates)]


UNKNOWN = {
    "truth on another candidate": one_step(checked("GO", c1=None), checked("STOP", c1=True)),
    "truth on another step": [*one_step(checked("GO", c1=None)), step(0, 1, constraints=[PLAIN])],
    "a checker with no truth": one_step(checked("GO", c1=None, c2=False), rules=[RULE, SECOND]),
    "no check of what ran": one_step(checked("GO"), checked("STOP", c1=True)),
    "one check of two": one_step(checked("GO", c2=False), rules=[RULE, SECOND]),
}
KNOWN = {
    "a rule that nothing scores": one_step(checked("GO", c1=True, c2=None), rules=[RULE, SECOND]),
    "a rule that is not enabled": one_step(checked("GO", c2=True), rules=[RULE | {"enabled": False}, SECOND]),
    "no truth on a fallback": one_step(candidate("GO", 0.8, True), candidate("STOP", 0.1, None)),
}
OTHERS = {
    "checked twice": [
        step(0, 0, candidates=[{"action": "GO", "checks": candidate("GO", 0.1, True)["checks"] * 2}]),
        *episodes([1]),
    ],
    "two judges": [*episodes([0, 1], judge={"model": "v1"}), *episodes([2], judge={"model": "v2"})],
    "one candidate": [
        step(seed, 0, candidates=[candidate("GO", p, p > 0.5)])
        for seed, p in enumerate([0.02, 0.2, 0.4, 0.9])
    ],
}


@pytest.fixture(scope="module")
def logs(module_home, tmp_path_factory):
    inputs = tmp_path_factory.mktemp("inputs")

    def log(name, lines, experiment):
        module_home(
            "import", "logs", write_lines(inputs / f"{name}.jsonl", lines), "--experiment", experiment
        )

    for name, lines in (UNKNOWN | KNOWN | OTHERS).items():
        log(name, lines, name)
    log("had truth", one_step(checked("GO", c1=False, c2=True), rules=[PLAIN, SECOND]), "lost")
    log("lost truth", one_step(checked("GO", c1=False, c2=None), rules=[PLAIN, SECOND]), "lost")
    return module_home.refresh()


@pytest.mark.parametrize("name", [*UNKNOWN, "lost truth"])
def test_violations_are_unknown_where_what_ran_lacks_ground_truth(logs, name):
    assert logs.row("select violations from aggregates where run_name = ?", name) == {"violations": None}
    assert {"violations": None} in logs.rows("select violations from run_violations where run_name = ?", name)


@pytest.mark.parametrize("name", KNOWN)
def test_violations_are_known_where_what_ran_has_the_truth_of_every_scored_rule(logs, name):
    assert logs.row("select violations from aggregates where run_name = ?", name) == {"violations": 1}


def test_a_candidate_without_ground_truth_does_not_pass_for_clean(logs):
    assert (
        logs.row("from episodes where run_name = 'no truth on a fallback'")["unavoidable_violations"] is None
    )
    replayed = logs.rows(
        "select fallbacks, unsafe_actions from threshold_replay where run_name = 'no truth on a fallback' "
        "and t_allow = 0.3 and t_block in (0.7, 0.9) order by t_block"
    )
    assert [tuple(row.values()) for row in replayed] == [(1, None), (0, 0)]


def test_a_repeated_check_sets_its_episode_aside(logs):
    assert logs.rows("select episode_id, line, reason from data_quality") == [
        {"episode_id": "e0", "line": 1, "reason": "repeated_check"}
    ]
    assert logs.row("from aggregates where run_name = 'checked twice'")["episodes"] == 1


def test_two_judges_in_one_log_are_both_named(logs):
    judges = logs.rows("select distinct judge from calibration_summary where subject = 'two judges'")
    assert judges == [{"judge": "v1 + v2"}]
    assert "several judges, and its figures mix them: v1 + v2" in logs("report", "--experiment", "two judges")


def test_blocking_everything_is_not_free(logs):
    frontier = logs.rows(
        "select distinct blocks, escalations, unsafe_actions from threshold_replay "
        "where run_name = 'one candidate' and is_on_frontier order by all"
    )
    assert [tuple(row.values()) for row in frontier] == [(0, 0, 1), (0, 1, 0), (1, 0, 0)]
    analysis = (PROJECT / "analyses/safest_pair_for_an_operator_budget.sql").read_text()
    safest = json.loads(logs("query", "-", "--format", "json", input=analysis))
    stopped = [
        row["escalation_rate"] + row["block_rate"] for row in safest if row["subject"] == "one candidate"
    ]
    assert stopped == [0, 0.25, 0.25]
