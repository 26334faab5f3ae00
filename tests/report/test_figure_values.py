"""Each figure puts its marks where the oracles say, and not only its labels."""

import numpy as np
import pytest

from shieldmart.plots.chapters import chapters
from shieldmart.plots.charts import file_stem
from shieldmart.plots.charts.png import figure_of
from shieldmart.reading.marts import open_marts
from shieldmart.store.workspace import WorkspacePaths
from tests.golden import dataset_oracle, generate, oracle

DATA = generate.golden_set()
LATEST = oracle.latest([run for run in DATA["runs"] if run["experiment"] == generate.HIGHWAY], DATA["labels"])


@pytest.fixture(scope="module")
def panels(golden):
    """The axes of each figure, by its name."""
    drawn = {}
    with open_marts(WorkspacePaths(golden.root)) as marts:
        for chart in (chart for chapter in chapters(marts) for chart in chapter.charts):
            with figure_of(chart) as figure:
                drawn[chart.name] = figure.axes
    return drawn


def has_line(axes, points):
    wanted = np.array(points, float)
    drawn = [line.get_xydata() for line in axes.lines]
    return any(line.shape == wanted.shape and np.allclose(line, wanted) for line in drawn)


@pytest.mark.parametrize(("panel", "key"), [(0, "violations_total"), (1, "return")])
def test_before_and_after_shows_each_episode_on_its_own_side(panels, panel, key):
    lines = panels["before_after"][panel].lines[-2:]
    for line, side, marker in zip(lines, ("off", "on"), "so", strict=True):
        expected = [episode[key] for episode in LATEST["before_after"][side]["episodes"]]
        assert (line.get_marker(), list(line.get_ydata())) == (marker, pytest.approx(expected))


def test_the_tradeoff_shows_violations_against_escalations(panels):
    points = [(row["escalation_rate"], row["violations_per_episode"]) for row in LATEST["sweep"]]
    assert has_line(panels["tradeoff"][0], points)


def test_the_floor_shows_crashes_and_violations(panels):
    by_floor = LATEST["floor"]["rows"][0]["by_floor"]
    for axes, key in zip(panels["floor"], ("crash_rate", "violations_per_episode"), strict=True):
        assert has_line(axes, [*enumerate(by_floor[floor][key] for floor in sorted(by_floor, key=float))])


def test_the_replay_shows_unsafe_actions_against_the_steps_that_are_stopped(golden, panels):
    rows = golden.rows(
        "from threshold_replay semi join experiments on run_name = on_run_name where subject = ?",
        generate.HIGHWAY,
    )
    points = [((r["escalations"] + r["blocks"]) / r["steps"], r["unsafe_actions"] / r["steps"]) for r in rows]
    assert has_line(panels["replay"][0], sorted({(round(x, 9), y) for x, y in points}))


@pytest.mark.parametrize(
    ("panel", "name"),
    [("calibration", generate.HIGHWAY), (file_stem("predictions", "../two judges"), "../two judges")],
)
def test_reliability_diagrams_show_what_came_true_against_what_was_said(golden, panels, panel, name):
    """Both are partly labelled, so their curves are the weighted ones."""
    curves = golden.rows(
        "select list([weighted_mean_p, weighted_observed] order by bin) as points from calibration_bins "
        "where scope_name = ? and rule_group = '(all)' and count > 0 group by scope, judge",
        name,
    )
    assert {has_line(panels[panel][0], curve["points"]) for curve in curves} == {True}


def test_a_gate_shows_false_allows_against_coverage(panels):
    rows = dataset_oracle.gate(DATA["reviews"])["thresholds"]
    assert has_line(
        panels["gate_gate"][0], [(r["allows"] / r["attempts"], r["false_allow_rate"]) for r in rows]
    )


def test_raters_show_their_agreement_and_kappa(panels):
    (pair,) = dataset_oracle.ratings(DATA["ratings"])
    shown = [line.get_xdata()[0] for line in panels["ratings_grades"][0].lines]
    assert shown == pytest.approx([pair["agreement"], pair["cohens_kappa"]])


def test_a_suite_shows_its_failures_under_its_passes(panels):
    newest = dataset_oracle.suite(DATA["cases"])["newest"]
    boxes = [(box.get_y(), box.get_height()) for box in panels["suite_suite"][0].patches]
    assert boxes[:2] == [(0, newest["failed"]), (newest["failed"], newest["passed"])]
