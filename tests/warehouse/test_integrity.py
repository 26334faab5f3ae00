"""Records that were moved, copied or damaged never turn into a number."""

import random
import shutil
from pathlib import Path

import pytest

from shieldmart.errors import ShieldmartError
from shieldmart.store.integrity import verify
from tests.support.cli import write_lines
from tests.support.steps import episodes


def import_suite(home, folder, status):
    file = write_lines(folder / "cases.csv", ["case_id,type,status,elapsed_ms", f"a,t,{status},1"])
    home("import", "cases", file, "--suite", "s")


def test_one_folder_in_place_of_another_makes_the_marts_stale(home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0])))
    import_suite(home, tmp_path, "passed")
    assert home.refresh()("check").startswith("held")
    import_suite(home, tmp_path, "failed")
    shutil.move(home.root / "records/runs/log", tmp_path / "away")
    assert "held" not in home("check", exit_code=1)


@pytest.mark.parametrize("copy", ["runs/log (conflicted copy)", "runs copy/log"])
def test_a_copied_folder_is_refused_with_both_names(home, tmp_path, copy):
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0])))
    original = home.root / "records/runs/log"
    shutil.copytree(original, home.root / "records" / copy)
    assert f"{original} and {home.root / 'records' / copy} are copies" in home("report", exit_code=1)


def flip(file, content, bit):
    changed = bytearray(content)
    changed[bit // 8] ^= 1 << bit % 8
    file.write_bytes(changed)


def test_any_flipped_bit_of_a_table_is_refused_by_name(home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0, 1])))
    file = home.root / "records/runs/log/checks.parquet"
    content = file.read_bytes()
    for bit in random.Random(0).sample(range(8 * len(content)), 300):
        flip(file, content, bit)
        with pytest.raises(ShieldmartError, match=r"log/checks\.parquet is damaged"):
            verify(file)


def test_a_bit_that_flips_after_a_build_fails_the_next_one(home, tmp_path):
    home("import", "logs", write_lines(tmp_path / "log.jsonl", episodes([0, 1])))
    home.refresh()
    file = home.root / "records/runs/log/checks.parquet"
    flip(file, file.read_bytes(), 400)
    import_suite(home, tmp_path, "passed")
    assert "log/checks.parquet is damaged" in home("report", exit_code=1)


@pytest.mark.parametrize("place", [b"\x28\xb5\x2f\xfd", b"p_violation"], ids=["a page", "a column's name"])
def test_a_flipped_bit_is_refused_in_format_1_too(home, place):
    shutil.unpack_archive(Path(__file__).with_name("format_1_records.tar.gz"), home.root / "records")
    file = home.folders("runs")[0] / "checks.parquet"
    content = file.read_bytes()
    file.write_bytes(content.replace(place, place[:-1] + bytes([place[-1] ^ 1])))
    assert f"{file} is damaged" in home("report", exit_code=1)
