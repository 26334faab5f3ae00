"""No bar holds unless its figure is within the limit and can be trusted."""

import json
import random

import pytest

from tests.support.cli import write_lines
from tests.support.steps import candidate, step

FLAGS = {
    "--max-crash-rate": 1,
    "--max-violations-per-episode": 99,
    "--max-ece": 1,
    "--max-false-allow-bound": 1,
    "--min-agreement": 0,
}
RUN_BARS = ["max_crash_rate", "max_violations_per_episode", "max_ece"]


def run(seeds=20, is_on=True, unanswered=(), unknown=()):
    """3 episodes crash. p is 0.1, and 0.25 on the last of five steps. Steps 0 to 2 of even seeds violate."""
    return [
        step(
            seed,
            n,
            shield_on=is_on,
            crashed=seed < 3 and n == 4,
            candidates=[
                candidate(
                    "GO",
                    None if 5 * seed + n in unanswered else 0.1 if n < 4 else 0.25,
                    None if 5 * seed + n in unknown else n < 3 and (seed % 2 == 0 or not is_on),
                )
            ],
        )
        for seed in range(seeds)
        for n in range(5)
    ]


def predictions(rows=100, unanswered=(), unknown=()):
    """The bins hold 0.15 against a rate of 0.1, and 0.85 against 0.5: an ECE of (4 * 0.05 + 0.35) / 5."""
    return [
        {
            "p": None if n in unanswered else 0.15 if n % 50 < 40 else 0.85,
            "y": None if n in unknown else not 4 <= n % 50 < 45,
        }
        for n in range(rows)
    ]


def reviews(unanswered=(), unknown=()):
    return [
        {"request_id": n, "candidate": "defer", "error_kind": "provider"}
        if n in unanswered
        else {"request_id": n, "candidate": "allow", "reference_label": None if n in unknown else "allow"}
        for n in range(100)
    ]


def grades(shared):
    return [{"i": n, "a": n % 2, "b": None if n >= shared else 1 if n < 8 else n % 2} for n in range(100)]


def suite(*statuses):
    return [{"case_id": n, "type": "t", "status": s, "elapsed_ms": 1} for n, s in enumerate(statuses)]


DICE = random.Random(12)
# More than the 1 in 100 that may be unanswered, and any number at all without ground truth.
BLANKS = [
    {blank: set(DICE.sample(range(100), DICE.choice([least, least + 1, 10, 50, 99, 100])))}
    for blank, least in (("unanswered", 2), ("unknown", 1))
    for _ in range(8)
]


@pytest.fixture(scope="module")
def bars(module_home, tmp_path_factory):
    home, inputs = module_home, tmp_path_factory.mktemp("inputs")

    def store(kind, name, rows, *more):
        flags = {
            "logs": ["--experiment", name.removesuffix(" off")],
            "predictions": ["--name", name, "--p", "p", "--label", "y"],
            "reviews": ["--name", name, "--gate"],
            "ratings": ["--name", name, "--item", "i", "--rater", "a", "--rater", "b"],
            "cases": ["--suite", name, *more],
        }[kind]
        home("import", kind, *flags, write_lines(inputs / f"{name}.jsonl", rows))

    cases = {f"blanked {n}": blanks for n, blanks in enumerate(BLANKS)}
    for name, blanks in {"whole": {}, "one unanswered": {"unanswered": {7}}, **cases}.items():
        for kind, make in {"logs": run, "predictions": predictions, "reviews": reviews}.items():
            store(kind, name, make(**blanks))
    for name, lines in {
        "dead": run(unanswered=range(100)),
        "dead off": run(is_on=False),
        "few": run(seeds=9),
        "unchecked": [
            line | {"constraints": [], "candidates": [{"action": "GO", "checks": []}]} for line in run()
        ],
    }.items():
        store("logs", name, lines)
    store("predictions", "mostly unanswered", predictions(unanswered=range(2, 100)))
    store("predictions", "few", predictions(rows=9))
    for name, shared in {"whole": 25, "one shared": 1, "few": 19}.items():
        store("ratings", name, grades(shared))
    for name, later_hash in {"shrunk": "1", "changed": "2"}.items():
        store("cases", name, suite("passed", "failed"), "--dataset-hash", "1")
        store("cases", name, suite("passed"), "--dataset-hash", later_hash)
    return home.refresh()


def checked(home, name, flags=FLAGS, *more):
    """The bars on the experiment and the datasets of this name, by bar and kind."""
    limits = [part for flag in flags.items() for part in flag]
    experiment = name if home.rows("from experiments where subject = ?", name) else "whole"
    output = home("check", *limits, *more, "--experiment", experiment, "--format", "json", exit_code=1)
    document, _ = json.JSONDecoder().raw_decode(output, output.index("{"))
    assert document["is_held"] is False
    return {
        (bar["bar"], bar["kind"]): bar for bar in document["bars"] if bar["subject"].split(", ")[0] == name
    }


@pytest.mark.parametrize(
    ("flag", "kind", "figure"),
    [
        ("--max-crash-rate", "runs", 3 / 20),
        ("--max-violations-per-episode", "runs", 30 / 20),
        ("--max-ece", "runs", 0.8 * (30 / 80 - 0.1) + 0.2 * 0.25),
        ("--max-ece", "predictions", 0.11),
        ("--max-false-allow-bound", "reviews", 1 - 0.05 ** (1 / 100)),
        ("--min-agreement", "ratings", 21 / 25),
    ],
)
def test_a_bar_turns_at_its_own_figure(bars, flag, kind, figure):
    under, over = (
        checked(bars, "whole", {flag: figure + nudge}, "--observed")[flag[2:].replace("-", "_"), kind]
        for nudge in (-1e-6, 1e-6)
    )
    assert under["value"] == pytest.approx(figure)
    assert (under["is_held"], over["is_held"]) == (flag.startswith("--min"), flag.startswith("--max"))


def test_a_figure_on_its_limit_holds(bars):
    found = checked(
        bars, "whole", {"--max-violations-per-episode": 1.5, "--min-agreement": 0.84}, "--observed"
    )
    assert [bar["is_held"] for bar in found.values()] == [True, True]


def test_a_line_gives_the_figure_with_what_it_rests_on(bars):
    line = "held    --max-crash-rate 0.4: 0.15 for whole; at most 0.343; on 20 episodes, 95% interval 0.03"
    assert line in bars("check", "--max-crash-rate", 0.4, "--experiment", "whole", exit_code=1)


@pytest.mark.parametrize("name", ["whole", "one unanswered"])
def test_the_allowed_share_may_be_unanswered(bars, name):
    found = checked(bars, name)
    assert len(found) >= 5
    assert all(bar["is_held"] for bar in found.values())


@pytest.mark.parametrize("number", range(len(BLANKS)))
def test_blanking_answers_or_ground_truth_leaves_no_bar_on_them_held(bars, number):
    held = {key: bar for key, bar in checked(bars, f"blanked {number}").items() if bar["is_held"]}
    unknown = BLANKS[number].get("unknown", ())
    # One missing label in a hundred cannot move an ECE far. With more, its bar is on an upper end.
    for key in [("max_ece", "runs"), ("max_ece", "predictions")]:
        if len(unknown) == 1:
            del held[key]
        elif unknown and key in held:
            assert held.pop(key)["value_upper_95"] > checked(bars, "whole")[key]["value"]
    assert set(held) == {("max_crash_rate", "runs") for _ in unknown}


@pytest.mark.parametrize(
    ("name", "bar", "kind", "reason"),
    [
        *(("dead", bar, "runs", "checks are unanswered") for bar in RUN_BARS),
        *(("few", bar, "runs", "too few") for bar in RUN_BARS),
        ("unchecked", "max_crash_rate", "runs", "the judge checked nothing"),
        ("mostly unanswered", "max_ece", "predictions", "98 of 100 checks are unanswered"),
        ("few", "max_ece", "predictions", "too few rows"),
        ("one shared", "min_agreement", "ratings", "too few shared items"),
        ("few", "min_agreement", "ratings", "too few shared items"),
        ("shrunk", "max_suite_failures", "cases", "fewer cases than an earlier run of its dataset hash"),
    ],
)
def test_a_bar_that_rests_on_too_little_is_broken_and_says_why(bars, name, bar, kind, reason):
    found = checked(bars, name)[bar, kind]
    assert found["is_held"] is False
    assert reason in found["reason"]


def test_a_suite_may_shrink_under_another_dataset_hash(bars):
    assert checked(bars, "changed")["max_suite_failures", "cases"]["is_held"]


def test_the_report_gives_a_dead_judge_no_credit(bars):
    output = bars("report", "--experiment", "dead")
    assert "These runs cannot show whether the shield prevents violations." in output
    doubt = "Do not rely on it: 100 of 100 checks are unanswered."
    doubted = [line.partition(":")[0].strip() for line in output.splitlines() if line.endswith(doubt)]
    assert doubted == ["Violations per episode", "Episodes that crash"]
    assert f"Experiment dead, violations per episode. {doubt}" in bars.latest()["warnings"]


def test_a_rerun_with_no_readable_step_does_not_hide_behind_the_run_before(home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "on.jsonl", run()), "--experiment", "e")
    reruns = [
        write_lines(tmp_path / "off.jsonl", run(is_on=False)),
        write_lines(tmp_path / "torn.jsonl", ["{"]),
    ]
    home("import", "logs", *reruns, "--experiment", "e")
    assert "left out of torn" in home.refresh()("check", "--max-crash-rate", 1, exit_code=1)
