"""Gates, raters, suites and `check`, on inputs small enough to work out by hand."""

import pytest

from shieldmart.installation import PROJECT
from tests.support.cli import Home, write_lines

EXAMPLES = PROJECT / "docs/examples"


def requests(count, **fields):
    clean = {
        "candidate": "allow",
        "reference_label": "allow",
        "score": 0.97,
        "model": "jev-1.13.0",
        "input_tokens": 1000,
    }
    return [{"request_id": f"r{n}", "family": f"f{n % 10}"} | clean | fields for n in range(count)]


def case(name, status="passed", **fields):
    return {"case_id": name, "type": "routing", "status": status, "elapsed_ms": 10} | fields


def live(passed, failed):
    return [case(f"c{n}", "passed" if n < passed else "failed", mode="live") for n in range(passed + failed)]


TIMED_OUT = {"candidate": "defer", "error_kind": "timeout", "score": None, "input_tokens": None}
SUITES = {
    "clean": ([case("a"), case("b", "skipped"), *live(9, 1)], "held"),
    "failed": ([case("a"), case("b", "failed")], "offline cases failed: b"),
    "slow case": ([case("a", max_ms=5)], "a (too slow)"),
    "slow suite": ([case("a", elapsed_ms=101)], "over its time budget"),
    "live": (live(8, 2), "live routing passes 80.0%, under 90.0%"),
    "skipped": ([case("a", "skipped")], "0/0 passed"),
    "corrupt": ([case("a"), case("b", "exploded")], "1 left out as corrupt"),
    "all corrupt": ([case("a", "exploded")], "1 left out as corrupt"),
}


@pytest.fixture(scope="module")
def gates(module_home, tmp_path_factory):
    home, file = module_home, tmp_path_factory.mktemp("inputs") / "rows.jsonl"
    others = ["--reference", EXAMPLES / "reference.csv", "--labels", EXAMPLES / "gate_labels.csv"]
    home("import", "reviews", "--name", "example", "--gate", EXAMPLES / "gate.jsonl", *others)
    half_given = [row | {"split": "holdout"} if row["request_id"] == "r0" else row for row in requests(200)]
    for name, rows in [
        ("hashed", half_given),
        (
            "mixed",
            [
                *requests(100, split="calibration"),
                *requests(1, request_id="x", family="x", policy_hash="1"),
                *requests(1, request_id="y", family="y", policy_hash="2"),
            ],
        ),
        ("reused", requests(5, split="holdout", question_hash="1")),
        ("reused", requests(6, split="holdout", question_hash="1")),
        ("reused", requests(5, split="holdout", question_hash="2")),
        ("unlabelled", requests(5, reference_label=None, candidate=None, decision="allow")),
        ("apart", requests(200, family=None)),
        (
            "holed",
            [*requests(100, family=None), *requests(1, request_id="x", reference_label="deny", score=7)],
        ),
        ("blanks", requests(2, error_kind="NA", split="null", reference_label="n/a")),
        ("uncounted", [*requests(1), *requests(1, request_id="x", score=None, input_tokens=None)]),
        ("timed out", [*requests(1), *requests(1, request_id="x", **TIMED_OUT)]),
    ]:
        home.said = getattr(home, "said", "") + home(
            "import", "reviews", "--name", name, "--gate", write_lines(file, rows)
        )
    grades = [{"id": n, "a": "Pass", "b": "pass"} for n in range(20)]
    grades += [{"id": blank, "a": blank, "b": blank} for blank in ("NULL", "NaN", "NA")]
    home(
        "import",
        "ratings",
        write_lines(file, grades),
        "--name",
        "same",
        "--item",
        "id",
        "--rater",
        "a",
        "--rater",
        "b",
    )
    home("import", "cases", write_lines(file, [case("a", "failed")]), "--suite", "clean")
    for name, (rows, _) in SUITES.items():
        home("import", "cases", write_lines(file, rows), "--suite", name)
    home.refresh()
    return home


def test_twenty_four_attempts_with_five_clean_allows_prove_little(gates):
    row = gates.row("from gate_summary where subject = 'example'")
    assert (row["attempts"], row["allows"], row["denies"], row["defers"], row["provider_errors"]) == (
        24,
        5,
        4,
        15,
        4,
    )
    assert (row["coverage"], round(row["false_allow_upper_95"], 4), row["is_scripted"]) == (
        0.375,
        0.4507,
        True,
    )
    assert (row["families"], row["family_false_allow_upper_95"]) == (4, pytest.approx(1 - 0.05**0.25))
    proposals = gates.rows(
        "select budget, threshold, allows_needed from gate_proposals where subject = 'example'"
    )
    assert [tuple(p.values()) for p in proposals] == [
        (0.1, None, 29),
        (0.05, None, 59),
        (0.01, None, 299),
        (0.001, None, 2995),
    ]


def test_unpaired_and_unlabelled_requests_are_counted_and_can_be_listed(gates):
    def ids(condition):
        return [
            row["request_id"]
            for row in gates.rows(f"from gate_requests where subject = 'example' and {condition}")
        ]

    row = gates.row("from gate_comparison join gate_summary using (subject) where subject = 'example'")
    assert (
        row["paired"],
        row["only_gate"],
        row["only_reference"],
        row["disagreements"],
        row["unlabelled"],
    ) == (22, 2, 1, 15, 2)
    assert (ids("pairing = 'only_gate'"), ids("pairing = 'only_reference'")) == (
        ["req-01", "req-02"],
        ["req-99"],
    )
    assert ids("proposal is not null and label is null") == ["req-23", "req-24"]


def test_outcomes_and_latency_count_failed_calls(gates):
    assert gates.row("select attempts from gate_outcomes where error_kind = 'provider'") == {"attempts": 4}
    latency = gates.rows("select stage, count, p50_ms from gate_latency where subject = 'example'")
    assert [tuple(row.values()) for row in latency] == [("end_to_end", 24, 215), ("reference", 23, 2650)]


def test_a_hashed_split_warns_and_keeps_each_family_on_one_side(gates):
    sides = gates.rows("select distinct family, split from gate_requests where subject = 'hashed'")
    assert len(sides) == 10
    assert {"family": "f0", "split": "holdout"} in sides
    assert {row["split"] for row in sides} == {"calibration", "holdout"}
    assert "divided by a hash of their family" in gates.said


def test_a_proposal_is_the_loosest_threshold_within_budget_and_costs_are_priced(gates):
    row = gates.row(
        "from gate_proposals join gate_summary using (subject) where subject = 'apart' and budget = 0.1"
    )
    assert (row["threshold"], row["holdout_false_allows"], row["cost_usd"]) == (
        0.5,
        0,
        pytest.approx(200 * 1000 * 0.042e-6),
    )


def test_unknown_usage_is_not_free_but_a_call_with_no_answer_is(gates):
    costs = {row["subject"]: row["cost_usd"] for row in gates.rows("from gate_summary")}
    assert (costs["uncounted"], costs["timed out"]) == (None, pytest.approx(1000 * 0.042e-6))


def test_a_blank_keyword_or_grade_is_absent(gates):
    row = gates.row("select attempts, errors, unlabelled from gate_summary where subject = 'blanks'")
    assert row == {"attempts": 2, "errors": 0, "unlabelled": 2}
    assert gates.row("select items, unpaired from rater_agreement") == {"items": 20, "unpaired": 0}


def test_mixed_versions_get_no_proposal_and_a_reused_holdout_is_flagged(gates):
    assert gates.row("select distinct threshold, obstacle from gate_proposals where subject = 'mixed'") == {
        "threshold": None,
        "obstacle": "mixed_gates",
    }
    assert [row["is_holdout_reused"] for row in gates.rows("from gate_summary where subject = 'reused'")] == [
        False,
        False,
        True,
    ]


def test_raters_who_always_give_one_grade_have_no_kappa(gates):
    row = gates.row("from rater_agreement")
    assert (row["agreement"], row["cohens_kappa"], row["meets_bar"]) == (1, None, True)
    assert row["kappa_obstacle"] == "one_grade"


@pytest.mark.parametrize("suite", SUITES)
def test_check_judges_the_newest_run_of_each_suite(gates, suite):
    (line,) = [line for line in gates("check", exit_code=1).splitlines() if f"suite {suite}:" in line]
    assert SUITES[suite][1] in line
    assert line.startswith("BROKEN") == (suite != "clean")


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("--max-false-allow-bound 1", "BROKEN  --max-false-allow-bound 1: n/a for unlabelled"),
        ("--max-false-allow-bound 1", "BROKEN  --max-false-allow-bound 1: 0.029513 for holed; corrupt"),
        ("--min-agreement 1", "held    --min-agreement 1: 1 for same"),
        ("--max-ece 1", "BROKEN  --max-ece 1: the workspace holds nothing"),
        ("--max-crash-rate 1", "BROKEN  --max-crash-rate 1: the workspace holds nothing"),
    ],
)
def test_a_given_bar_holds_only_against_a_figure(gates, flags, line):
    assert line in gates("check", *flags.split(), exit_code=1)


def test_bars_on_runs_break_where_nothing_was_recorded(golden):
    flags = ["--max-crash-rate", 1, "--max-violations-per-episode", 99, "--max-ece", 1]
    output = golden("check", *flags, "--experiment", "default", exit_code=1)
    assert output.count(": n/a for") == output.count("the records do not give this figure") == 3


@pytest.mark.parametrize(
    ("kind", "flags", "rows", "cause"),
    [
        (
            "reviews",
            ["--name", "x", "--gate"],
            [*requests(3), {"review_id": "r1", "candidate": "deny"}],
            "'r1' twice, on lines 2 and 4",
        ),
        (
            "reviews",
            ["--name", "x", "--gate"],
            [*requests(2, split="holdout"), *requests(1, request_id="z", split="Calibration")],
            "family 'f0'",
        ),
        ("cases", ["--suite", "x"], [case("a"), case("a")], "'a' twice"),
        (
            "ratings",
            ["--name", "x", "--item", "i", "--rater", "a", "--rater", "b"],
            [{"i": 1, "a": 1, "b": 1}] * 2,
            "'1' twice",
        ),
    ],
)
def test_an_ambiguous_dataset_is_refused_by_name(tmp_path, kind, flags, rows, cause):
    home = Home(tmp_path / "data")
    assert cause in home("import", kind, *flags, write_lines(tmp_path / "rows.jsonl", rows), exit_code=1)
    assert home.folders() == []


def test_requests_of_a_few_families_prove_no_more_than_so_few_families(home, tmp_path):
    clean = {"candidate": "allow", "score": 1, "reference_label": "allow"}
    rows = [
        {"request_id": n, "family": n % 4, "split": ("calibration", "holdout")[n % 2], **clean}
        for n in range(800)
    ]
    home("import", "reviews", "--name", "few", "--gate", write_lines(tmp_path / "gate.jsonl", rows))
    assert home.refresh().row("from gate_summary")["clustered_upper_95"] == pytest.approx(1 - 0.05 ** (1 / 4))
    assert home.rows("from gate_proposals where threshold is not null") == []
    home("check", "--max-false-allow-bound", 0.01, exit_code=1)
