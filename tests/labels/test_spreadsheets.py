"""The file of `sample` goes through the programs that people label in, and every label finds its own item."""

import io
import random
import subprocess

import pandas as pd
import pytest

from shieldmart import Workspace

# Where a whole column is of one kind, a program takes it for numbers or dates.
KINDS = {
    "2026-11": [f"{n:03}" for n in range(1, 13)],
    "1.10": [f"2.{n}" for n in range(1, 21)],
    "long": [str(1294030472427835393 + n) for n in range(12)],
    "=mixed": [
        *(
            "1",
            "1.0",
            "01",
            "1e3",
            "1000",
            "1,5",
            "50%",
            "$5",
            "TRUE",
            "true",
            "NA",
            "null",
            "#N/A",
            "1/2",
            "3:40",
        ),
        *(
            "2026-11-03",
            "SEPT2",
            "=x",
            "'=x",
            "+1",
            "-1",
            "@a",
            'a "b"',
            "a\nb",
            "é/ü",
            "消息",
            "item/x/y",
            "line 2",
        ),
    ],
}


def through_pandas(file):
    pd.read_csv(file).to_csv(file, index=False)
    return file


def through_libreoffice(form):
    def convert(file):
        out = file.parent / "saved"
        command = ["soffice", f"-env:UserInstallation={(out / 'profile').as_uri()}", "--headless"]
        command += ["--infilter=CSV:44,34,76,1,,0,false,true", "--convert-to", form, "--outdir", out, file]
        subprocess.run(command, check=True, capture_output=True)
        return next(out.glob(f"{file.stem}.*"))

    return convert


@pytest.fixture
def truth(home):
    dice, truth = random.Random(34), {}
    for name, ids in KINDS.items():
        rows = pd.DataFrame({"id": ids, "p": 0.5, "text": [f"{name} message {n}" for n in range(len(ids))]})
        Workspace(home.root).import_predictions(rows, name=name, p="p", id="id", text="text")
        truth |= {text: (name, item, dice.random() < 0.5) for item, text in zip(ids, rows.text, strict=True)}
    return truth


@pytest.mark.parametrize(
    "program",
    [
        through_pandas,
        pytest.param(
            through_libreoffice("csv:Text - txt - csv (StarCalc):44,34,76"), marks=pytest.mark.extras
        ),
        pytest.param(through_libreoffice("xlsx"), marks=pytest.mark.extras),
    ],
    ids=["pandas", "LibreOffice, CSV", "LibreOffice, workbook"],
)
def test_every_label_reaches_its_own_item(home, truth, tmp_path, program):
    for number, name in enumerate(KINDS):
        drawn = home("sample", name, "--quiet")
        rows = pd.read_csv(io.StringIO(drawn[: drawn.rindex("Drew ")]), dtype=str, keep_default_na=False)
        rows["label"] = [truth[text.removeprefix("'")][2] for text in rows.text]
        rows.assign(text=None).to_csv(file := tmp_path / f"{number}.csv", index=False)
        assert f"{len(rows)} of {len(rows)} matched" in home("import", "labels", program(file))
    labels = home.refresh().rows("select subject, item_id, label from item_labels")
    assert sorted(tuple(row.values()) for row in labels) == sorted(truth.values())


def labelled(home, tmp_path, name, *rows, **options):
    given = pd.DataFrame(rows, columns=["id", "text"]).assign(dataset=name, label=True)
    given.to_csv(tmp_path / "labels.csv", index=False)
    return home("import", "labels", tmp_path / "labels.csv", **options)


def test_a_label_whose_id_was_deleted_says_what_it_lacks(home, truth, tmp_path):
    output = labelled(home, tmp_path, "2026-11", ("004", None), (None, None))
    assert "it names no item: give dataset and id, or else run_id" in output


def test_without_the_key_a_changed_id_is_found_by_its_text(home, truth, tmp_path):
    labelled(home, tmp_path, "2026-11", ("3.0", "2026-11 message 2"), ("004", None))
    labelled(home, tmp_path, "long", ("1.29403E+18", "Long message 5 "))
    labelled(home, tmp_path, "=mixed", ("=x", "'=mixed message 18"))
    output = labelled(
        home, tmp_path, "1.10", ("2.1", "1.10 message 9"), ("2.2", "Another"), ("2.99", "Other")
    )
    assert {row["item_id"] for row in home.records("labels")} == {
        "003",
        "004",
        "1294030472427835398",
        "'=x",
        "2.10",
        "2.99",
    }
    assert "labels.csv:3: its text is not that of the item with its id" in output
    assert "On line 4, '1.10' has no item '2.99'" in output
    assert "1 of 3 matched an item, 1 of them by their text." in output


@pytest.mark.parametrize(
    ("name", "cause"), [("2026-11", "has no item '3.0'"), ("other", "is not in this workspace")]
)
def test_a_file_in_which_no_label_matches_is_refused(home, truth, tmp_path, name, cause):
    assert cause in labelled(home, tmp_path, name, ("3.0", None), exit_code=1)
    assert home.folders("labels") == []
