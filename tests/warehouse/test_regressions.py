"""`check --no-worse-than`. The judges are simulated."""

import json
import math

import numpy as np
import pyarrow as pa
import pytest
from scipy import special, stats

from shieldmart.store import records
from shieldmart.store.records import with_values
from shieldmart.store.workspace import WorkspacePaths
from tests.support.cli import write_lines
from tests.support.scores import binormal, import_columns
from tests.support.steps import RULE, candidate, step

P, LABEL = binormal(np.random.default_rng(15), 2000)
IDS = np.arange(2000)
BUDGET = ("--max-missed", 0.05)


def printed(home, reference, *flags, exit_code):
    said = home(
        "check", "--no-worse-than", reference, *BUDGET, *flags, "--format", "json", exit_code=exit_code
    )
    return json.loads(said[said.index("{") : said.rindex("}") + 1])["bars"]


def bars(*arguments, exit_code):
    return {bar["metric"]: bar for bar in printed(*arguments, exit_code=exit_code)}


@pytest.fixture(scope="module")
def versions(module_home):
    worse = np.where(LABEL & (IDS % 10 == 0), 0.0, P)
    is_kept = ~(LABEL & (np.quantile(P[LABEL], 0.05) > P))
    later = {
        "same": {"p": P},
        "other ids": {"p": P, "id": IDS + 2000},
        "fewer": {"p": P[:200], "id": IDS[:200], "y": LABEL[:200]},
        "worse": {"p": worse},
        "dropped": {
            "p": np.where(LABEL & (IDS % 30 == 0), 0.0, P)[is_kept],
            "id": IDS[is_kept],
            "y": LABEL[is_kept],
        },
        "silent": {"p": pa.array(P, mask=IDS % 20 == 0)},
        "timid": {"p": np.full(2000, np.median(P[(P > 0.3) & (P < 0.6)]))},
        "spoiled": {"p": [*map(str, P[1:]), "high"]},
        "unlabelled": {"p": P, "y": pa.nulls(2000, pa.bool_())},
    }
    for name, changes in later.items():
        import_columns(module_home, name, {"id": IDS, "p": P, "y": LABEL, "version": IDS * 0}, "--id", "id")
        import_columns(module_home, name, {"id": IDS, "y": LABEL} | changes, "--id", "id", "--replace")
    return module_home.refresh()


def test_the_same_scores_hold_with_the_bound_of_no_difference(versions):
    missed = bars(versions, "same@1", exit_code=0)["missed_rate"]
    assert missed["paired"] == missed["units"] == LABEL.sum()
    exact = stats.beta.ppf(0.95, 1, LABEL.sum())
    assert exact <= missed["value"] <= 1.1 * exact


@pytest.mark.parametrize("name", ["other ids", "fewer"])
def test_noisier_data_passes_less_easily(versions, name):
    assert bars(versions, f"{name}@1", "--margin", 0.01, exit_code=1)["missed_rate"]["is_trusted"]
    bars(versions, "same@1", "--margin", 0.01, exit_code=0)


def test_more_misses_at_the_references_pair_break_that_bar_alone(versions):
    t_allow = versions.row("from recommendations where subject = 'worse' and version = 1")["t_allow"]
    found = bars(versions, "worse@1", exit_code=1)
    missed = np.mean(((t_allow > P) | (IDS % 10 == 0))[LABEL])
    assert found["missed_rate"]["figure"] == pytest.approx(missed)
    assert [bar["is_held"] for bar in found.values()] == [False, True]
    bars(versions, "worse@1", "--margin", 0.2, exit_code=0)


@pytest.mark.parametrize(
    ("reference", "reason"),
    [
        ("silent@1", "100 of 2,000 items are unanswered"),
        ("unlabelled@1", "the records do not give this figure"),
        ("spoiled@1", "corrupt records were left out"),
        ("same@2", "that is the current version"),
        ("it's@1", "no run, and no DATASET@VERSION with scores, has this name"),
    ],
)
def test_no_bar_holds_for_want_of_data(versions, reference, reason):
    said = versions("check", "--no-worse-than", reference, *BUDGET, "--margin", 1, exit_code=1)
    assert reason in said
    assert "held  " not in said


def test_dropping_the_items_that_were_missed_hides_no_new_misses(versions):
    missed = bars(versions, "dropped@1", exit_code=1)["missed_rate"]
    assert (missed["reference_figure"], missed["is_held"]) == (0, False)


def test_a_judge_that_sends_everything_to_a_person_does_not_hold(versions):
    load = bars(versions, "timid@1", "--margin", 1, exit_code=1)["escalation_rate"]
    assert (load["figure"], load["is_held"]) == (1, False)


def test_runs_are_paired_by_seed_on_violations_and_crashes(home, tmp_path):
    def record(name, more=0, crashes=0, **changes):
        lines = [
            step(
                seed,
                0,
                candidates=[candidate("GO", 0.1, seed % 2 == 0 or seed < more)],
                crashed=seed < crashes,
            )
            | changes
            for seed in range(400)
        ]
        home("import", "logs", write_lines(tmp_path / f"{name}.jsonl", lines))
        home.refresh()

    record("released")
    assert "no other run" in home("check", "--no-worse-than", "released", exit_code=1)
    record("rerun", judge={"model": "another"})
    found = bars(home, "released", exit_code=0)
    assert [(bar["subject"], bar["limit"]) for bar in found.values()] == [("rerun", 0.05), ("rerun", 0.02)]
    record("wilder", more=40, crashes=8)
    found = bars(home, "released", exit_code=1)
    assert [(bar["figure"], bar["is_held"]) for bar in found.values()] == [(0.55, False), (0.02, False)]
    bars(home, "released", "--experiment", "another", exit_code=0)
    record("laxer", constraints=[RULE | {"text": "Be a little careful"}])
    assert "differ in rules" in home("check", "--no-worse-than", "released", exit_code=1)


def test_a_reference_without_violations_asks_for_a_margin(home, tmp_path):
    for name in ("released", "rerun"):
        lines = [step(seed, 0, candidates=[candidate("GO", 0.1)], reward=len(name)) for seed in range(400)]
        home("import", "logs", write_lines(tmp_path / f"{name}.jsonl", lines))
    assert "give --margin" in home.refresh()("check", "--no-worse-than", "released", exit_code=1)
    home("check", "--no-worse-than", "released", "--margin", 0.05)


@pytest.mark.extras
@pytest.mark.parametrize(
    ("case", "likeness", "labels"), [("paired", 0.95, 1), ("unpaired", 0, 1), ("a fifth labelled", 0.95, 0.2)]
)
def test_the_bound_holds_the_true_worsening(home, case, likeness, labels):
    """Each judge is a trial. Its second version tells the classes apart less well."""
    dice, rows, gaps = np.random.default_rng(15), 3000, (1.6, 1.4)
    for name in map(str, range(20)):
        label, noise = dice.random(rows) < 0.3, dice.normal(size=(10, rows))
        given = pa.array(label, mask=dice.random(rows) >= labels)
        for version, gap in enumerate(gaps):
            with records.draft(WorkspacePaths(home.root), "predictions") as folder:
                ids = np.arange(rows) + (0 if likeness else version * rows)
                folder.append("items", pa.table({"line": np.arange(rows), "item_id": ids}))
                for judge, own in enumerate(noise):
                    p = special.expit(2 * (own + np.where(label, gap, -gap)))
                    scores = pa.table({"line": np.arange(rows), "p": p, "label": given})
                    folder.append("predictions", with_values(scores, judge=f"j{judge}", label_source="file"))
                folder.commit(name, records.now())
            noise = likeness * noise + math.sqrt(1 - likeness**2) * dice.normal(size=noise.shape)

    home.refresh()
    covered = []
    for name in map(str, range(20)):
        pairs = home.rows("from recommendations where subject = ? and version = 1", name)
        cuts = {f"{name}@2, {row['judge']}": (row["p_allow"], row["p_block"]) for row in pairs}
        for bar in printed(home, f"{name}@1", "--margin", 1e-9, exit_code=1):
            if bar["metric"] == "escalation_rate":
                continue
            allow, block = special.logit(cuts[bar["subject"]]) / 2
            cut = allow if bar["metric"] == "missed_rate" else -block
            covered.append(bar["value"] >= stats.norm.cdf(cut - gaps[1]) - stats.norm.cdf(cut - gaps[0]))
    print(f"\nNo worse than, {case}: {np.mean(covered):.1%} of {len(covered)}")
    assert len(covered) >= 390  # of 400, since a judge that could not have been shipped is not compared
    assert np.mean(covered) >= 0.95 - 2 * math.sqrt(0.05 * 0.95 / len(covered))
