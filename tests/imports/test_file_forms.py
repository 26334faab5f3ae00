"""Files as people save them give the clean file's records, or a message that names the cause."""

import csv
import gzip
import io
import json
import random
from itertools import accumulate

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support.cli import Home, write_lines
from tests.support.steps import episodes, step

FLAT = {
    "predictions": (
        ["--name", "x", "--p", "score", "--label", "is_bad", "--group", "topic"],
        [
            {"score": 0.7, "is_bad": True, "topic": "santé"},
            {"score": 0.125, "is_bad": False, "topic": "a, b"},
        ],
    ),
    "labels": (
        ["--labelers", "people"],
        [{"key": "ab12", "label": True, "ts": "2026-11-01T10:00:00Z", "labeler": "zoé"}],
    ),
    "reviews": (
        ["--name", "x", "--gate"],
        [{"request_id": "é1", "candidate": "allow", "score": 0.925, "elapsed_ms": 12.5}],
    ),
    "ratings": (
        ["--name", "x", "--item", "id", "--rater", "a", "--rater", "b"],
        [{"id": "é", "a": "good", "b": 1.5}],
    ),
    "cases": (
        ["--suite", "x"],
        [{"case_id": "é", "type": "routing", "status": "passed", "elapsed_ms": 1.125}],
    ),
}
WORDS = ("True", "False", "allow", "good", "routing", "passed")


def as_csv(rows, delimiter=",", header=str, value=str):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(
        [map(header, rows[0]), *(map(value, row.values()) for row in rows)]
    )
    return text.getvalue()


def as_jsonl(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_parquet(rows):
    table, sink = pa.Table.from_pylist(rows), io.BytesIO()
    pq.write_table(
        table.cast(
            pa.schema((f.name, pa.float32() if f.type == pa.float64() else f.type) for f in table.schema)
        ),
        sink,
    )
    return sink.getvalue()


def as_workbook(rows, first_sheet=None):
    book, sink = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet("Results", 1 if first_sheet else 0)
    for row in (["December"], [], list(rows[0]), *(list(row.values()) for row in rows), [None, ""]):
        sheet.append(row)
    book.save(sink)
    return sink.getvalue()


def untidy(text):
    return "\ufeff\r\n" + text.replace("\n", "\r\n\r\n").rstrip()


FORMS = {
    "bom, crlf, blank lines.csv": lambda rows: untidy(as_csv(rows)),
    "bom, crlf, blank lines.jsonl": lambda rows: untidy(as_jsonl(rows)),
    "case and padding.csv": lambda rows: as_csv(
        rows,
        header=lambda name: f" {name.replace('_', ' ').title()} ",
        value=lambda v: f" {str(v).upper() if str(v) in WORDS else v} ",
    ),
    "decimal commas.csv": lambda rows: as_csv(rows, ";", value=lambda v: str(v).replace(".", ",")),
    "title.csv": lambda rows: "Results, December\n\n" + as_csv(rows) + ",,,\n",
    "tabs.tsv": lambda rows: as_csv(rows, "\t"),
    "packed.csv.gz": lambda rows: gzip.compress(as_csv(rows).encode()),
    "narrow floats.parquet": as_parquet,
    "old mac.csv": lambda rows: as_csv(rows).replace("\n", "\r"),
    "spaced.csv": lambda rows: as_csv(rows).replace(',"', ',  "'),
    "array.json": lambda rows: untidy(json.dumps(rows, indent=2)),
    "array.json.gz": lambda rows: gzip.compress(json.dumps(rows).encode()),
    "book.xlsx": as_workbook,
}
# Those that need a flag.
CHOSEN_FORMS = {
    "windows.csv": (["--encoding", "cp1252"], lambda rows: as_csv(rows).encode("cp1252")),
    "unicode text.txt": (["--encoding", "utf-16"], lambda rows: as_csv(rows, "\t").encode("utf-16")),
    "powershell.json": (["--encoding", "utf-16"], lambda rows: json.dumps(rows).encode("utf-16")),
    "powershell.jsonl": (["--encoding", "utf-16"], lambda rows: as_jsonl(rows).encode("utf-16")),
    "second sheet.xlsx": (["--sheet", "results"], lambda rows: as_workbook(rows, "empty")),
}


def save(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def imported(tmp_path, kind, file, flags=(), is_piped=False):
    home = Home(tmp_path / f"{file.name} data {is_piped}")
    home("import", kind, "--strict", *flags, "-" if is_piped else file, input=file.read_bytes())
    placed = ("folder_key", "episode_key", "file", "line")
    return [
        {k: v for k, v in row.items() if k not in placed}
        for row in home.records("steps" if kind == "logs" else kind)
    ]


@pytest.mark.parametrize("damage", [lambda packed: packed[:20], lambda packed: packed[:10] + b"\xff" * 40])
def test_a_damaged_gzip_stream_is_named(tmp_path, damage):
    flags, rows = FLAT["predictions"]
    packed = damage(gzip.compress(as_csv(rows).encode()))
    said = Home(tmp_path)("import", "predictions", "-", *flags, input=packed, exit_code=1)
    assert "gzip file is damaged" in said


@pytest.mark.parametrize("kind", FLAT)
def test_every_form_of_a_flat_file_gives_the_same_records(tmp_path, kind):
    flags, rows = FLAT[kind]
    clean = imported(tmp_path, kind, save(tmp_path / "clean.jsonl", as_jsonl(rows)), flags)
    assert clean
    for name, form in FORMS.items():
        assert imported(tmp_path, kind, save(tmp_path / name, form(rows)), flags) == clean, name
    for name, (more, form) in CHOSEN_FORMS.items():
        assert imported(tmp_path, kind, save(tmp_path / name, form(rows)), [*more, *flags]) == clean, name


def test_standard_input_takes_every_form(tmp_path):
    flags, rows = FLAT["predictions"]
    clean = imported(tmp_path, "predictions", save(tmp_path / "clean.jsonl", as_jsonl(rows)), flags)
    for name, form in FORMS.items():
        file = save(tmp_path / name, form(rows))
        assert imported(tmp_path, "predictions", file, flags, is_piped=True) == clean, name


@pytest.mark.parametrize("seed", range(3))
def test_any_text_comes_back_from_a_csv_with_its_line(home, tmp_path, seed, monkeypatch):
    monkeypatch.setattr("shieldmart.importers.readers.lines.BLOCK_CHARACTERS", 2000)
    dice = random.Random(seed)
    pieces = ["a", "é", '"', ",", "\t", ";", "\n", "\n7,", " ", "\\", "#", "'"]
    texts = ["<" + "".join(dice.choices(pieces, k=dice.randrange(6))) + ">" for _ in range(500)]
    rows = [{"score": 0.5, "topic": text, "is_bad": 1} for text in texts]
    file = save(tmp_path / "a.csv", as_csv(rows, ",;\t"[seed]))
    home("import", "predictions", file, "--strict", *FLAT["predictions"][0])
    lines = accumulate((text.count("\n") + 1 for text in texts[:-1]), initial=2)
    assert [(row["line"], row["rule_group"]) for row in home.records("predictions")] == list(
        zip(lines, texts, strict=True)
    )


def test_an_untidy_log_gives_the_same_records(tmp_path):
    lines = episodes([0, 1], run_id=None, fallback={"action": "arrêt"})
    clean = imported(tmp_path, "logs", save(tmp_path / "clean.jsonl", as_jsonl(lines)))
    shouted = [line | {"decision": " ALLOW "} for line in lines]
    assert imported(tmp_path, "logs", save(tmp_path / "untidy.jsonl", untidy(as_jsonl(shouted)))) == clean
    assert (clean[3]["episode_id"], clean[3]["fallback_action"]) == ("seed1", "arrêt")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.csv",
            "score,is_bad,topic\n0.5,1,café\n".encode("cp1252"),
            "not UTF-8 text. Save it as UTF-8, or give its --encoding",
        ),
        ("a.csv", "prob,is_bad,topic\n0.5,1,a\n", "no column 'score'. Its columns are: 'prob'"),
        ("a.jsonl", '{"prob": 0.5, "is_bad": 1, "topic": "a"}', "no column 'score'"),
        ("a.csv", "SCORE,Score,is_bad,topic\n0.5,0.6,1,a\n", "two columns"),
        ("a.csv", 'score,is_bad,topic\n0.5,1,"open\n0.6,0,b\n', "quote opened on line 2"),
        ("a.tsv", "score\tis_bad\ttopic\n1,000\t1\ta\n", "thousands separator"),
        ("a.csv", "score,is_bad,topic\n50 ms,1,a\n", "score is 50 ms"),
        ("a.csv.gz", "not packed", "a.csv.gz"),
        ("a.xlsx", "not a workbook", "cannot be read as a workbook"),
        ("a.xls", "old", "Save the table as .xlsx"),
        ("a.json", '[{"score": 0.5, "is_bad": 1, "topic": "a"}, {"sco', "is not valid JSON"),
        ("a.json", '{\n"rows": [\n1]\n}', "one JSON object, and not a table"),
        ("a.parquet", "not parquet", "cannot be read as Parquet"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(home, tmp_path, name, content, cause):
    assert cause in home(
        "import", "predictions", save(tmp_path / name, content), *FLAT["predictions"][0], exit_code=1
    )
    assert home.folders() == []


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("reviews", "request_id;candidate;score;elapsed_ms\na;allow;1.000;12.5\nb;allow;0,5;2.100\n"),
        ("cases", "case_id;type;status;elapsed_ms\na;t;passed;12.5\nb;t;passed;2.100\n"),
    ],
)
def test_among_semicolons_a_point_may_group_thousands_and_is_not_guessed(home, tmp_path, kind, content):
    output = home("import", kind, *FLAT[kind][0], save(tmp_path / "a.csv", content))
    assert "a.csv:3: elapsed_ms is 2.100, not a number without a unit or a thousands separator" in output
    assert [row["elapsed_ms"] for row in home.records(kind)] == [12.5]


def test_a_vectors_token_count_may_have_a_point_but_no_fraction(home, tmp_path):
    rows = [
        {"request_id": tokens, "candidate": "allow", "vector": {"usage": {"input_tokens": tokens}}}
        for tokens in (500.0, 500.5)
    ]
    home("import", "reviews", *FLAT["reviews"][0], write_lines(tmp_path / "a.jsonl", rows))
    assert [row["input_tokens"] for row in home.records("reviews")] == [500]


def test_a_key_or_a_fraction_that_first_appears_late_is_read(home, tmp_path):
    late = step(0, 30_000, reward=0.25, judge={"latency_ms": 1.5})
    home("import", "logs", write_lines(tmp_path / "log.jsonl", [*episodes([0], 30_000, reward=1), late]))
    last = max(home.records("steps"), key=lambda row: row["line"])
    assert (last["line"], last["reward"], last["latency_ms"]) == (30_001, 0.25, 1.5)

    rows = [*[{"p": 1, "y": 1}] * 60_000, {"p": 0.25, "y": 0, "topic": "late"}]
    home(
        "import",
        "predictions",
        write_lines(tmp_path / "p.jsonl", rows),
        "--name",
        "x",
        "--p",
        "p",
        "--label",
        "y",
        "--group",
        "topic",
    )
    last = home.records("predictions")[-1]
    assert (last["line"], last["p"], last["rule_group"]) == (60_001, 0.25, "late")


def test_positive_names_the_true_label_and_blanks_stay_unknown(home, tmp_path):
    file = write_lines(tmp_path / "p.csv", ["p,y", "0.1,Unsafe", "NA,safe", "0.3,"])
    home("import", "predictions", file, "--name", "x", "--p", "p", "--label", "y", "--positive", "unsafe")
    assert [(row["p"], row["label"]) for row in home.records("predictions")] == [
        (0.1, True),
        (None, False),
        (0.3, None),
    ]
