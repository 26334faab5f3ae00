"""An import with no date is dated now, even if the same content was imported once before."""

import pyarrow.parquet as pq
import pytest

from shieldmart.store.records import with_values
from tests.support.cli import write_lines
from tests.support.steps import episodes

FAILING, PASSING = (["case_id,type,status,elapsed_ms", f"a,t,{status},1"] for status in ("failed", "passed"))
# The command, the file's name, and its bad and good content.
KINDS = {
    "cases": (["--suite", "s"], "f.csv", FAILING, PASSING),
    "predictions": (["--name", "s", "--p", "p", "--label", "y"], "f.csv", ["p,y", "0,1"], ["p,y", "1,1"]),
    "ratings": (
        ["--name", "s", "--item", "i", "--rater", "a", "--rater", "b"],
        "f.csv",
        ["i,a,b", "1,x,y"],
        ["i,a,b", "1,x,x"],
    ),
    "labels": ([], "f.csv", ["key,label", "k,1"], ["key,label", "k,0"]),
    "logs": ([], "f.jsonl", episodes([0], crashed=True), episodes([0])),
}


@pytest.fixture
def cases(home, tmp_path):
    def imported(lines, *flags):
        return home("import", "cases", write_lines(tmp_path / "f.csv", lines), "--suite", "s", *flags)

    return imported


@pytest.mark.parametrize("kind", KINDS)
def test_content_that_comes_back_is_a_new_version_and_content_that_stays_is_not(home, tmp_path, kind):
    flags, name, bad, good = KINDS[kind]
    outputs = [
        home("import", kind, write_lines(tmp_path / name, lines), *flags)
        for lines in (bad, good, good, bad, bad)
    ]
    assert ["Imported" in output for output in outputs] == [True, True, False, True, False]


def test_a_suite_that_fails_as_before_is_broken(home, cases):
    for lines in (FAILING, PASSING, FAILING):
        cases(lines)
    assert "BROKEN  suite s" in home.refresh()("check", exit_code=1)


def test_a_suite_that_fails_as_a_retired_run_did_is_broken(home, cases):
    cases(PASSING)
    cases(FAILING)
    home("retire", "s")
    cases(FAILING)
    assert "BROKEN  suite s" in home.refresh()("check", exit_code=1)


@pytest.mark.parametrize(
    ("flag", "first", "second"), [("--commit", "a", "b"), ("--as-of", "2026-01-01", "2026-01-02")]
)
def test_a_run_that_states_its_moment_is_stored_once(cases, flag, first, second):
    cases(FAILING, flag, first)
    cases(PASSING, flag, second)
    assert "Unchanged: this is an older version" in cases(FAILING, flag, first)


def test_an_import_says_when_a_later_date_keeps_it_from_being_current(cases):
    cases(PASSING, "--as-of", "2999-01-01")
    assert "It is not current: another is dated 2999-01-01" in cases(FAILING)


def test_logs_of_other_days_and_of_one_command_do_not_supersede_each_other(home, tmp_path):
    names = ["monday.jsonl", "tuesday.jsonl", "a/log.jsonl", "b/log.jsonl"]
    monday, tuesday, *namesakes = (write_lines(tmp_path / n, episodes([i])) for i, n in enumerate(names))
    for _ in range(2):
        for paths in ([monday], [tuesday], namesakes):
            home("import", "logs", *paths, "--replace")
    assert len(home.folders()) == 4


def as_misread(home, table, change):
    """Rewrites a stored table, as a release that read the file otherwise would have stored it."""
    (file,) = home.root.glob(f"records/*/*/{table}.parquet")
    pq.write_table(change(pq.read_table(file)), file)


@pytest.mark.parametrize("flags", [[], ["--commit", "a"], ["--as-of", "2026-01-01"]])
def test_a_file_that_now_reads_differently_is_stored_again_once_and_is_current(home, cases, flags):
    cases(FAILING, *flags)
    as_misread(home, "cases", lambda rows: with_values(rows, status="passed"))
    output = cases(FAILING, *flags)
    assert "reads the file differently" in output and "not current" not in output
    assert cases(FAILING, *flags).startswith("Unchanged: s is already imported")


def test_a_column_that_an_earlier_format_lacked_is_no_difference(home, cases):
    cases(FAILING)
    as_misread(home, "suite_run", lambda rows: rows.drop_columns("harness"))
    assert cases(FAILING).startswith("Unchanged")
