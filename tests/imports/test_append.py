import csv
import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from shieldmart.store import records
from tests.support.cli import SHIELDMART, Home, assert_same_mart, write_lines
from tests.support.scores import binormal
from tests.support.steps import candidate, episodes, step

DATASET = ("--name", "traffic", "--id", "id", "--p", "p", "--label", "y", "--as-of", "2026-11-01")
ALL_FLAGS = ("--p", "q", "--text", "text", "--slice", "team", "--time", "at", "--model-column", "model")
# Keys, times of import, and the names of files and places in them.
INCIDENTAL = {"folder_key", "episode_key", "recorded_at", "file", "line"}


def write_csv(path, rows):
    path.parent.mkdir(exist_ok=True)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def traffic(days, size=60):
    dice = np.random.default_rng(15)
    p, label = binormal(dice, days * size)
    return [
        {
            "id": f"r{index}",
            "p": p[index],
            "q": "" if index % 17 == 0 else round(dice.random(), 2),
            "y": label[index] if index % 2 else "",
            "text": f"message {index}",
            "team": "ab"[index % 2],
            "at": f"2026-11-{1 + index // size:02}T12:00:00Z",
            "model": "old" if index < 2 * size else "new",
        }
        for index in range(days * size)
    ]


def assert_alike(actual, expected):
    for mart in expected.rows("show tables"):
        if mart["name"] != "build_info":
            assert_same_mart(actual, expected, mart["name"], ignored=INCIDENTAL)


@pytest.fixture
def whole(empty, tmp_path):
    return Home(tmp_path / "whole")


@pytest.fixture
def append(home, tmp_path):
    def run(rows, *flags, **options):
        lines = [dict(zip(("id", "p", "y"), row, strict=True)) for row in rows]
        file = write_csv(tmp_path / "day.csv", lines)
        return home("import", "predictions", file, *DATASET, "--append", *flags, **options)

    return run


def test_days_that_overlap_and_come_twice_give_the_marts_of_one_import(home, whole, tmp_path):
    rows = traffic(days=4)
    whole("import", "predictions", write_csv(tmp_path / "all.csv", rows), *DATASET, *ALL_FLAGS)
    for day in range(4):
        # Each day's labels come a day late, in a file that repeats the day before.
        today = [row | {"y": ""} for row in rows[60 * day : 60 * day + 60]] if day < 3 else rows[180:]
        file = write_csv(tmp_path / f"{day}.csv", rows[max(60 * day - 60, 0) : 60 * day] + today)
        said = [home("import", "predictions", file, *DATASET, *ALL_FLAGS, "--append") for _ in range(2)]
        assert ("Appended to traffic: 60 rows and 30 labels." if day else "Imported traffic") in said[0]
        assert "Unchanged" in said[1]

    assert_alike(home.refresh(), whole.refresh())
    assert home.row("select version, is_current from datasets") == {"version": 1, "is_current": True}
    changes = home.rows("select is_model_changed from daily_rates where judge = 'p' order by day")
    assert [row["is_model_changed"] for row in changes] == [False, False, True, False]


def test_a_stored_id_with_other_content_or_the_opposite_label_is_reported_and_kept_as_it_was(home, append):
    append([("a", 0.1, "false"), ("b", 0.2, "true"), ("c", 0.3, "")])
    day = [("a", 0.9, "false"), ("b", 0.2, "false"), ("c", 0.4, "true"), ("d", 0.5, ""), ("", 0.6, "")]
    assert "Nothing" in append(day[:4], "--strict", exit_code=1)
    assert len(home.folders()) == 1

    said = append(day)
    assert 'day.csv:2: the id "a" is stored with other content' in said
    assert 'day.csv:3: the id "b" is stored with the opposite label' in said
    assert "day.csv:6: id is" in said
    assert "Unchanged" in append(day)
    items = home.refresh().rows("select item_id, p, label from judged_items order by all")
    assert [tuple(row.values()) for row in items] == [
        ("a", 0.1, False),
        ("b", 0.2, True),
        ("c", 0.3, None),
        ("d", 0.5, None),
    ]
    assert home.row("select rows_left_out from left_out") == {"rows_left_out": 4}


def test_a_bad_score_in_an_appended_row_is_named_by_the_line_of_its_own_file(home, append):
    append([(f"a{index}", 0.5, "") for index in range(50)])
    append([(f"b{index}", 1.5 if index == 3 else 0.5, "") for index in range(200)])
    assert home.refresh().row("select line, reason from data_quality") == {
        "line": 5,
        "reason": "probability_out_of_range",
    }


def test_a_row_that_was_unreadable_can_come_again(home, append):
    append([("a", 0.1, ""), ("b", "high", "")])
    assert "1 row." in append([("a", 0.1, ""), ("b", 0.9, "")])


def test_an_append_must_read_the_file_as_the_dataset_was_read(home, append, tmp_path):
    append([("a", 0.1, "")])
    assert "imported with --scale probability" in append([("b", 0.2, "")], "--scale", "logit", exit_code=1)
    assert "imported with no --high-is-safe" in append([("b", 0.2, "")], "--high-is-safe", exit_code=1)
    plain = ("import", "predictions", tmp_path / "day.csv", "--name", "traffic", "--p", "p")
    assert "Add --id" in home(*plain, "--append", exit_code=2)
    home(*plain)
    assert "imported without --id" in append([("c", 0.2, "")], exit_code=1)


def test_retire_withdraws_all_that_was_appended_and_the_next_append_starts_anew(home, append):
    append([("a", 0.1, "")])
    append([("b", 0.2, "")])
    home("retire", "traffic")
    assert home.refresh().rows("from violation_rates") == []
    assert "Imported traffic: 1 row." in append([("a", 0.1, "")])
    assert home.refresh().row("select version, items from violation_rates") == {"version": 2, "items": 1}


def test_an_append_that_dies_before_its_rename_leaves_nothing(home, append, monkeypatch):
    append([("a", 0.1, "")])
    with monkeypatch.context() as patch:
        patch.setattr(records, "sync_folder", lambda path: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            append([("a", 0.1, "true"), ("b", 0.2, "")])
    assert "1 row and 1 label" in append([("a", 0.1, "true"), ("b", 0.2, "")])


def test_appends_at_the_same_time_store_each_row_once(home, tmp_path):
    file = write_csv(tmp_path / "day.csv", traffic(days=1))
    command = [*SHIELDMART, "import", "predictions", file, *DATASET, "--append", "--out", home.root]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(subprocess.call, [command] * 3)) == [0, 0, 0]
    assert len(home.records("predictions")) == 60


def test_an_extension_without_its_first_folder_is_refused(home, append):
    append([("a", 0.1, "")])
    append([("b", 0.2, "")])
    (first,) = (folder for folder in home.folders() if records.manifest_of(folder).extends is None)
    shutil.rmtree(first)
    assert "whose first folder is missing" in home("report", exit_code=1)


def test_a_log_that_grows_and_runs_past_midnight_gives_the_marts_of_one_import(home, whole, tmp_path):
    lines = [
        line | {"ts": f"2026-11-{1 + index // 16:02}T08:00:00Z", "judge": {"model": "judge"}}
        for index, line in enumerate(episodes(range(9), length=5))
    ]
    dated = ("--as-of", "2026-11-01")
    whole("import", "logs", write_lines(tmp_path / "all/agent.jsonl", lines), *dated)
    for name, part in [
        ("agent", lines[:7]),
        ("agent", lines[:16]),
        ("next", lines[16:32]),
        ("last", lines[30:]),
    ]:
        file = write_lines(tmp_path / f"{name}.jsonl", part)
        said = [home("import", "logs", file, "--append", *dated) for _ in range(2)]
        assert ["Unchanged" in each for each in said] == [False, True]

    assert_alike(home.refresh(), whole.refresh())
    assert len(home.records("steps")) == 45
    assert home.rows("from data_quality") == []


def test_a_half_written_last_line_waits_for_the_next_append(home, tmp_path):
    text = "".join(json.dumps(line) + "\n" for line in episodes([1]))
    log = tmp_path / "agent.jsonl"
    log.write_text(text[:-40])
    assert "left for the next append" in home("import", "logs", log, "--append")
    log.write_text(text.rstrip())
    assert "1 step." in home("import", "logs", log, "--append")
    assert home.records("problems") == []


def test_another_episode_under_a_stored_id_is_not_glued_to_it(home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "monday.jsonl", episodes([1], length=2)))
    other = episodes([1], length=4, candidates=[candidate("GO", 0.9, True)])
    said = home("import", "logs", write_lines(tmp_path / "tuesday.jsonl", [*other, step(2, 0)]), "--append")
    assert 'step 0 of "e1" is stored with other content' in said
    stored = home.refresh().rows("select episode_id, steps from episodes order by all")
    assert [tuple(row.values()) for row in stored] == [("e1", 2), ("e2", 1)]
    assert home.row("select reasons from left_out") == {"reasons": "repeated_step"}


def test_a_log_goes_on_under_a_new_model_but_not_under_other_thresholds_or_another_experiment(home, tmp_path):
    def append(name, *flags, **changes):
        lines = episodes([len(home.folders())], **{"judge": {"model": "old"}} | changes)
        return home("import", "logs", write_lines(tmp_path / f"{name}.jsonl", lines), "--append", *flags)

    append("first")
    assert "Appended to first" in append("second", judge={"model": "new"})
    assert "Imported third" in append("third", thresholds={"t_allow": 0.1, "t_block": 0.9})
    assert "Imported fourth" in append("fourth", "--experiment", "other")
