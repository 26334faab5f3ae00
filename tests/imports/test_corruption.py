"""Each kind of corruption is named, and costs its episode or row and nothing else."""

import gzip
import json
import shutil

import pytest

from shieldmart.importers import logs
from shieldmart.store import sources
from tests.support.cli import Home, assert_same_marts, write_lines
from tests.support.steps import RULE, candidate, episodes, step


def without(key):
    return {name: value for name, value in step(1, 1).items() if name != key}


# What takes the place of line 5, the middle step of seed 1, and the line and reason that must be given.
PLANTED = {
    "cut short": ([json.dumps(step(1, 1))[:90]], 5, "malformed_line"),
    "garbage between steps": (["%%%", step(1, 1)], 5, "malformed_line"),
    "garbage at the end of an episode": ([step(1, 1), step(1, 2), "%%%"], 7, "malformed_line"),
    "not an object": (["[1, 2]"], 5, "malformed_line"),
    "nested too deep": (
        [json.dumps(step(1, 1, deep="@")).replace('"@"', "[" * 100_000 + "]" * 100_000)],
        5,
        "malformed_line",
    ),
    "too long": ([step(1, 1, bulk="x" * 2**24)], 5, "malformed_line"),
    **{
        f"no {key}": ([without(key)], 5, "missing_field")
        for key in ("step", "shield_on", "candidates", "decision", "thresholds")
    },
    "no identity": ([step(1, 1, run_id=None, seed=None)], 5, "missing_field"),
    "no checks": ([step(1, 1, candidates=[{"action": "GO"}])], 5, "missing_field"),
    "no action": ([step(1, 1, candidates=[{"checks": []}])], 5, "missing_field"),
    "no executed": ([without("executed")], 5, "unknown_action"),
    "missing step": ([], 5, "missing_step"),
    "repeated step": ([step(1, 1), step(1, 1)], 6, "repeated_step"),
    "fractional step": ([step(1, 1, step=1.5)], 5, "wrong_type"),
    "text probability": ([step(1, 1, candidates=[candidate("GO", "high")])], 5, "wrong_type"),
    "fractional truth": ([step(1, 1, candidates=[candidate("GO", 0.1, 0.5)])], 5, "wrong_type"),
    "text human": ([step(1, 1, human="approve")], 5, "wrong_type"),
    **{
        f"p of {p}": ([step(1, 1, candidates=[candidate("GO", p)])], 5, "probability_out_of_range")
        for p in (float("nan"), -0.1, 1.7, 1e300)
    },
    "infinite reward": ([step(1, 1, reward=float("inf"))], 5, "number_not_finite"),
    "NaN reward": ([step(1, 1, reward=float("nan"))], 5, "number_not_finite"),
    "NaN q": (
        [
            step(
                1,
                1,
                candidates=[candidate("GO", 0.1) | {"q": float("nan")}, candidate("STOP", 0.1) | {"q": 1}],
            )
        ],
        5,
        "number_not_finite",
    ),
    "NaN threshold": (
        [step(1, 1, thresholds={"t_allow": float("nan"), "t_block": 0.7})],
        5,
        "bad_configuration",
    ),
    "huge reward": ([step(1, 1, reward=1e308)], 5, "number_not_finite"),
    "negative tokens": ([step(1, 1, judge={"input_tokens": -1})], 5, "negative_number"),
    "unknown decision": ([step(1, 1, decision="maybe")], 5, "unknown_decision"),
    "unknown action": ([step(1, 1, executed="FLY")], 5, "unknown_action"),
    "two candidates of that name": (
        [step(1, 1, decision="fallback", candidates=[candidate("GO", 0.9, True), candidate("GO", 0.1)])],
        5,
        "ambiguous_action",
    ),
    "unknown floored action": (
        [step(1, 1, floor={"applied": True, "removed": ["FLY"]})],
        5,
        "unknown_action",
    ),
    "other thresholds": ([step(1, 1, thresholds={"t_allow": 0.1, "t_block": 0.9})], 5, "bad_configuration"),
}

PREDICTIONS = ["p,label", "0.2,false", "{}", "0.9,true", "0.6,false"]
BAD_PREDICTIONS = {
    "high,true": "wrong_type",
    "0.5,maybe": "wrong_type",
    "0,5,true": "malformed_line",
    '"0.5"x,true': "malformed_line",
}
BAD_PREDICTIONS |= dict.fromkeys(("1.01,true", "-inf,true"), "probability_out_of_range")

REVIEWS = [
    {"request_id": name, "candidate": "allow", "reference_label": "allow", "score": 0.9} for name in "abc"
]
BAD_REVIEWS = [
    ({"candidate": None}, "missing_field"),
    ({"candidate": "perhaps"}, "unknown_value"),
    ({"score": 7}, "probability_out_of_range"),
    ({"elapsed_ms": float("nan")}, "number_not_finite"),
    ({"vector": [1]}, "wrong_type"),
    ({"vector": {"choices": {"risk": "low"}}}, "wrong_type"),
    ({"vector": {"hazards": {"leak": 1.5}}}, "probability_out_of_range"),
]


@pytest.fixture(scope="module")
def planted(module_home, tmp_path_factory):
    home, inputs = module_home, tmp_path_factory.mktemp("inputs")
    clean = write_lines(inputs / "logs/clean/log.jsonl", episodes([0, 2]))
    for name, (lines, *_) in PLANTED.items():
        rest = [] if step(1, 2) in lines else [step(1, 2)]
        write_lines(
            inputs / "logs" / name / "log.jsonl", [*episodes([0]), step(1, 0), *lines, *rest, *episodes([2])]
        )
    write_lines(
        inputs / "logs/first line lost/log.jsonl", [*episodes([0]), "%%%", *episodes([1])[1:], *episodes([2])]
    )
    cut = write_lines(inputs / "logs/cut gzip/a.jsonl", episodes([0, 2])).with_name("b.jsonl.gz")
    cut.write_bytes(gzip.compress(write_lines(inputs / "b", episodes([1])).read_bytes())[:-6])
    write_lines(inputs / "logs/bad metrics/log.jsonl", episodes([0, 2])).with_name("metrics.json").write_text(
        "{"
    )
    home("import", "logs", clean.parent.parent)

    for index, line in enumerate(["", *BAD_PREDICTIONS]):
        file = write_lines(inputs / "p.csv", [row.format(line) for row in PREDICTIONS])
        home("import", "predictions", file, "--name", f"p{index}", "--p", "p", "--label", "label")
    for index, changes in enumerate([None, *(changes for changes, _ in BAD_REVIEWS)]):
        extra = [REVIEWS[0] | {"request_id": "x"} | changes] if changes else []
        home(
            "import",
            "reviews",
            "--name",
            f"g{index}",
            "--gate",
            write_lines(inputs / "g.jsonl", [*REVIEWS, *extra]),
        )
    home(
        "import",
        "ratings",
        write_lines(inputs / "r.csv", ["id,a,b", "1,x,x", ",x,y", "3,y,y"]),
        "--name",
        "r",
        "--item",
        "id",
        "--rater",
        "a",
        "--rater",
        "b",
    )
    home.summary = home("run", "--report", "--verbose")
    return home


def numbers(home, run):
    return (
        home.rows("select * exclude (run_name) from aggregates where run_name = ?", run),
        home.rows(
            "select * exclude (subject, observed_at, is_current, series_key) from calibration_summary "
            "where subject = ? order by all",
            run,
        ),
    )


@pytest.mark.parametrize("name", [*PLANTED, "first line lost", "cut gzip"])
def test_a_corrupt_episode_is_named_and_left_out_whole(planted, name):
    _, line, reason = PLANTED.get(name, (None, 4, "malformed_line"))
    problem = planted.row("select seed, file, line, reason from data_quality where subject = ?", name)
    assert problem == {
        "seed": 1,
        "file": "b.jsonl.gz" if name == "cut gzip" else "log.jsonl",
        "line": line,
        "reason": reason,
    }
    for actual, expected in zip(numbers(planted, name), numbers(planted, "clean"), strict=True):
        assert actual == [pytest.approx(row) for row in expected] != []


def test_an_unreadable_metrics_file_is_named_and_costs_no_episode(planted):
    assert planted.row("select file from data_quality where subject = 'bad metrics'") == {
        "file": "metrics.json"
    }
    assert numbers(planted, "bad metrics")[0] == numbers(planted, "clean")[0]


@pytest.mark.parametrize(("index", "reason"), [*enumerate(BAD_PREDICTIONS.values(), 1)])
def test_a_corrupt_prediction_is_named_and_left_out(planted, index, reason):
    assert planted.row("select line, reason from data_quality where subject = ?", f"p{index}") == {
        "line": 3,
        "reason": reason,
    }
    assert numbers(planted, f"p{index}")[1] == [pytest.approx(row) for row in numbers(planted, "p0")[1]] != []


@pytest.mark.parametrize(("index", "reason"), [*enumerate((reason for _, reason in BAD_REVIEWS), 1)])
def test_a_corrupt_review_is_named_and_left_out(planted, index, reason):
    assert planted.row("select line, reason from data_quality where subject = ?", f"g{index}") == {
        "line": 4,
        "reason": reason,
    }
    summary = "select * exclude (subject, observed_at) from gate_summary where subject = ?"
    assert planted.row(summary, f"g{index}") == planted.row(summary, "g0")


def test_a_rating_of_no_item_is_named_and_left_out(planted):
    assert planted.row("select line from data_quality where subject = 'r'") == {"line": 3}
    assert planted.row("select items, agreement from rater_agreement") == {"items": 2, "agreement": 1}


def test_the_summary_the_json_and_the_page_say_how_much_was_left_out(planted):
    warning = "Left out of cut short: 1 episode (malformed_line)"
    assert warning in planted.summary
    assert warning in (planted.root / "report/index.html").read_text()
    assert {row["source_name"]: row["episodes_left_out"] for row in planted.latest()["left_out"]}[
        "cut short"
    ] == 1


@pytest.mark.parametrize(
    ("lines", "flags", "cause"),
    [
        ([*episodes([0, 1]), "{"], ["--strict"], "log.jsonl:7"),
        ([*episodes([0]), "{"], [], "No episode is usable"),
        ([], [], "empty"),
    ],
)
def test_a_refused_import_stores_nothing(home, tmp_path, lines, flags, cause):
    assert cause in home("import", "logs", write_lines(tmp_path / "log.jsonl", lines), *flags, exit_code=1)
    assert home.folders() == []


@pytest.mark.parametrize("metrics", [{"created": "0001-01-01T00:00:00+10:00"}, {"model": "\ud800"}])
def test_a_metrics_value_that_cannot_be_stored_is_set_aside(home, tmp_path, metrics):
    write_lines(tmp_path / "run/log.jsonl", episodes([0]))
    write_lines(tmp_path / "run/metrics.json", [metrics])
    assert "metrics.json:1: not used" in home("import", "logs", tmp_path / "run")


def test_a_bad_line_is_placed_among_steps_of_any_size(home, tmp_path):
    lines = [*episodes([0]), step(1, -(2**31)), "%%%", step(1, 2**31 - 1)]
    assert "log.jsonl:5" in home("import", "logs", write_lines(tmp_path / "log.jsonl", lines))


def test_a_run_of_several_configurations_is_warned_of(home, tmp_path):
    write_lines(tmp_path / "run/on.jsonl", episodes([0]))
    write_lines(tmp_path / "run/off.jsonl", episodes([0], shield_on=False))
    assert "run is one run, but its steps have 2 configurations" in home("import", "logs", tmp_path / "run")


@pytest.mark.extras
def test_large_files_that_are_read_in_place_give_the_same_marts(planted, empty, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "SMALL_FILE_BYTES", 0)
    shutil.copytree(planted.root / "records", tmp_path / "records")
    assert_same_marts(Home(tmp_path).refresh(), planted)


def test_runs_get_the_same_records_wherever_the_blocks_end(tmp_path, monkeypatch):
    for run in range(4):
        lines = [*episodes(range(run + 1), constraints=[RULE | {"text": f"Rule {run % 2}"}]), "%%%"]
        write_lines(tmp_path / f"logs/run{run}/log.jsonl", lines)

    def stored(name, block_lines):
        monkeypatch.setattr(logs, "BLOCK_LINES", block_lines)
        (home := Home(tmp_path / name))("import", "logs", tmp_path / "logs")
        assert len({row["episode_key"] for row in home.records("steps")}) == 1 + 2 + 3 + 4
        assert [row["rule_text"] for row in home.records("rules")] == ["Rule 0", "Rule 1"] * 2
        assert [row["line"] for row in home.records("problems")] == [4, 7, 10, 13]
        return [(row["episode_id"], row["step"], row["reward"]) for row in home.records("steps")]

    assert stored("shared", 1000) == stored("cut", 5)
