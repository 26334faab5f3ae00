"""A message that is scored on several rules is one item, with thresholds for each rule."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.shipping import scored_rules
from shieldmart import ShieldmartError, ShieldmartWarning, UsageError, Workspace
from tests.support.cli import write_lines
from tests.support.policies import decide
from tests.support.steps import step

RULES, ROWS = ["abuse", "pii", "spam"], 1500
DICE = np.random.default_rng(33)
P, Y = scored_rules(DICE, ROWS, 3, gap=1.6)
P = np.where(DICE.random(P.shape) < 0.004, np.nan, P.round(4))
WIDE = pd.DataFrame(
    {"id": [f"m{n}" for n in range(ROWS)], "bad": Y.any(axis=1)}
    | {f"p_{rule}": P[:, n] for n, rule in enumerate(RULES)}
    | {f"y_{rule}": Y[:, n] for n, rule in enumerate(RULES)}
)
LONG = pd.DataFrame({"id": WIDE.id.repeat(3).values, "rule": RULES * ROWS, "p": P.ravel(), "y": Y.ravel()})
SCORES = {"rule": {rule: f"p_{rule}" for rule in RULES}, "id": "id"}
COLUMNS = SCORES | {"label": {rule: f"y_{rule}" for rule in RULES}}
ROW_BY_RULE = {"p": "p", "label": "y", "id": "id", "group": "rule"}
COUNTS = (
    "items",
    "violations",
    "clean",
    "allowed",
    "blocked",
    "missed",
    "false_blocks",
    "false_block_upper_95",
)
MESSAGES = [{rule: None if np.isnan(p) else p for rule, p in zip(RULES, row, strict=True)} for row in P]


def logged_steps():
    constraints = [{"id": rule, "text": f"No {rule}", "checker": "all"} for rule in RULES]
    for n, scores in enumerate(MESSAGES):
        checks = [
            {"constraint_id": rule, "p_violation": scores[rule], "ground_truth": bool(label)}
            for rule, label in zip(RULES, Y[n], strict=True)
        ]
        yield step(n, 0, constraints=constraints, candidates=[{"action": "GO", "checks": checks}])


@pytest.fixture(scope="module")
def workspace(module_home):
    workspace = Workspace(module_home.root)
    workspace.import_predictions(WIDE, name="wide", **COLUMNS)
    workspace.import_predictions(WIDE, name="one label", label="bad", **SCORES)
    workspace.import_predictions(LONG.sample(frac=1, random_state=1), name="long", **ROW_BY_RULE)
    for end in (600, 2400, 4500):
        workspace.import_predictions(LONG[:end].assign(y=None), name="appended", append=True, **ROW_BY_RULE)
    workspace.import_predictions(LONG, name="appended", append=True, **ROW_BY_RULE)
    safety = LONG.assign(p=(100 - 100 * LONG.p).round(2), y=~LONG.y)
    workspace.import_predictions(safety, name="safety", scale="percent", high_is_safe=True, **ROW_BY_RULE)
    workspace.import_predictions(LONG.assign(q=0.5), name="two judges", **ROW_BY_RULE | {"p": ["p", "q"]})
    workspace.import_logs(
        write_lines(module_home.root.parent / "on.jsonl", logged_steps()), experiment="logged"
    )
    module_home.refresh()
    return workspace


def counts(result):
    return {name: getattr(result, name) for name in COUNTS}


@pytest.mark.parametrize("load", [0, 0.5])
def test_the_thresholds_give_the_counts_that_were_certified_by_message(workspace, load):
    result = workspace.recommend(
        "wide", max_missed=0.35, max_false_blocks=0.02 if load else 0.05, max_escalated=load
    )
    seen = Counter(
        zip((decide(result.thresholds, scores, load) for scores in MESSAGES), WIDE.bad, strict=True)
    )
    assert (result.is_within_budget, result.t_allow, list(result.thresholds)) == (True, None, RULES)
    assert (result.items, result.missed, result.false_blocks) == (
        ROWS,
        seen["allow", True],
        seen["block", False],
    )
    assert result.escalations == seen["escalate", True] + seen["escalate", False]
    # Two of the three thresholds count as false blocks.
    bound = stats.beta.ppf(0.95, result.false_blocks + 3, result.clean - result.false_blocks)
    assert result.false_block_upper_95 == pytest.approx(bound, rel=0.005)


@pytest.mark.parametrize("name", ["one label", "long", "appended", "logged"])
def test_columns_rows_and_logged_steps_give_the_same(workspace, name):
    wide, other = workspace.recommend("wide"), workspace.recommend(name)
    assert (other.thresholds, counts(other)) == (wide.thresholds, pytest.approx(counts(wide)))


@pytest.mark.parametrize("name", ["wide", "safety", "logged"])
def test_each_item_has_the_decision_of_its_rules(workspace, name):
    thresholds, is_safety = workspace.recommend(name).thresholds, name == "safety"
    scores = [
        {r: p if p is None or not is_safety else round(100 - 100 * p, 2) for r, p in m.items()}
        for m in MESSAGES
    ]
    sql = f"select decision from judged_items where subject = '{name}' order by line, episode_id[2:]::int"
    assert workspace.query(sql)["decision"].to_pylist() == [
        decide(thresholds, m, True, is_safety) for m in scores
    ]


@pytest.mark.parametrize("name", ["wide", "long", "appended", "logged"])
def test_each_rules_misses_are_a_slice(workspace, name):
    thresholds = workspace.recommend(name).thresholds
    is_allowed = np.array([decide(thresholds, scores, True) == "allow" for scores in MESSAGES])
    sql = f"select value, violations, missed from slice_errors where subject = '{name}' and slice = '(rule)'"
    assert [tuple(row.values()) for row in workspace.query(sql).to_pylist()] == [
        (rule, Y[:, n].sum(), (Y[:, n] & is_allowed).sum()) for n, rule in enumerate(RULES)
    ]


def test_a_long_file_may_have_several_judges(workspace):
    judges = workspace.recommend("two judges").judges
    assert [(row["judge"], row["items"], row["rules"]) for row in judges] == [("p", ROWS, 3), ("q", ROWS, 3)]


def test_a_message_is_labelled_once_and_stands_for_others(home):
    workspace = Workspace(home.root)
    workspace.import_predictions(
        LONG.assign(text=LONG.id), name="chat", p="p", id="id", group="rule", text="text"
    )
    drawn = workspace.sample(size=700).to_pandas()
    assert drawn.id.is_unique
    workspace.import_labels(drawn.assign(label=drawn.id.map(WIDE.set_index("id").bad)))
    result = workspace.recommend(max_missed=0.1)
    truth = Counter(
        zip((decide(result.thresholds, scores, True) for scores in MESSAGES), WIDE.bad, strict=True)
    )
    assert (result.is_estimated, result.violations + result.clean) == (True, 700)
    assert result.allowed == truth["allow", True] + truth["allow", False]
    assert result.false_block_rate == pytest.approx(truth["block", False] / (~WIDE.bad).sum(), abs=0.012)


@pytest.mark.parametrize("bad", ["high", "7"])
@pytest.mark.parametrize("is_long", [False, True])
def test_a_message_with_one_bad_score_is_lost_whole_until_it_is_fixed(home, bad, is_long):
    workspace = Workspace(home.root)
    rows, column, columns = (LONG[:900], "p", ROW_BY_RULE) if is_long else (WIDE[:300], "p_pii", COLUMNS)
    spoiled = rows.astype({column: object})
    spoiled.loc[1, column] = bad
    spoiled.to_csv(file := home.root.parent / "spoiled.csv", index=False)
    with pytest.warns(ShieldmartWarning):
        workspace.import_predictions(file, name="chat", **columns)
        lost = workspace.recommend()
    workspace.import_predictions(rows, name="chat", append=True, **columns)
    workspace.import_predictions(rows, name="whole", **columns)
    assert (lost.items, lost.left_out) == (299, 1)
    assert counts(workspace.recommend("chat")) == counts(workspace.recommend("whole"))


def test_a_message_whose_rules_are_not_all_labelled_has_no_label(home):
    with pytest.warns(ShieldmartWarning, match="only some rules have a label in 30 messages"):
        Workspace(home.root).import_predictions(WIDE[:30].assign(y_pii=None), name="chat", **COLUMNS)
    assert {row["label"] for row in home.records("predictions")} == {None}


@pytest.mark.parametrize(
    ("rows", "columns", "message"),
    [
        (LONG.assign(t=range(4500)), {"text": "t"}, "the rows of 'm0' have different texts"),
        (LONG.assign(c=range(4500)), {"cluster": "c"}, "the rows of 'm0' have different clusters"),
        (LONG.assign(rule=None), {}, "the rows of 'm0' have no group"),
        (LONG.assign(rule="abuse"), {}, "has 'm0' / 'abuse' twice"),
    ],
)
def test_rows_that_cannot_be_one_message_are_refused(home, rows, columns, message):
    with pytest.raises(ShieldmartError, match=message):
        Workspace(home.root).import_predictions(rows, name="chat", **ROW_BY_RULE | columns)
    assert home.folders() == []


def test_an_append_cannot_turn_groups_into_rules_but_keeps_rules_that_a_day_does_not_repeat(home):
    workspace = Workspace(home.root)
    workspace.import_predictions(LONG[::3], name="topics", **ROW_BY_RULE)
    with pytest.raises(ShieldmartError, match="its groups are rules"):
        workspace.import_predictions(LONG, name="topics", append=True, **ROW_BY_RULE)
    workspace.import_predictions(LONG[:30], name="rules", **ROW_BY_RULE)
    workspace.import_predictions(LONG[30::3], name="rules", append=True, **ROW_BY_RULE)
    assert len(home.records("rule_scores")) == 30 + 1490


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"rule": ["a=p_pii"], "p": "p_spam"}, "either --p"),
        ({"rule": ["p_pii"]}, "takes NAME=COL"),
        ({"rule": ["a=p_pii", "a=p_spam"]}, "names one rule twice"),
        ({"rule": ["a=p_pii", "b=p_spam"], "label": ["a=y_pii"]}, "for each of the rules 'a', 'b'"),
        ({"p": "p_pii", "label": ["bad", "y_pii"]}, "--label is given twice"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(home, columns, message):
    with pytest.raises(UsageError, match=message):
        Workspace(home.root).import_predictions(WIDE, name="chat", **columns)


def test_rows_that_look_like_rules_and_have_no_id_get_a_warning(home, recwarn):
    workspace, columns = Workspace(home.root), {"p": "p", "label": "y", "group": "rule", "cluster": "id"}
    workspace.import_predictions(LONG.assign(id=LONG.index // 4), name="talks", **columns)
    assert not recwarn
    with pytest.warns(ShieldmartWarning, match="give the column that names a message as --id"):
        workspace.import_predictions(LONG, name="chat", **columns)


def test_one_rule_has_no_recommendation_of_its_own(workspace):
    with pytest.raises(ShieldmartError, match="Leave out --rule"):
        workspace.recommend("wide", rule="spam")


def test_two_spellings_of_a_rule_get_a_warning(home):
    with pytest.warns(ShieldmartWarning, match="'SPAM' and 'spam' are taken for two rules"):
        rows = LONG.assign(rule=LONG.rule.mask(LONG.index == 2, "SPAM"))
        Workspace(home.root).import_predictions(rows, name="chat", **ROW_BY_RULE)
