"""A small file that unpacks to a huge or deep one is refused at once, in any format, within 1 GB."""

import gzip
import io
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support.cli import SHIELDMART

MIB = 2**20
DEEP = b"[" * 200_000 + b"]" * 200_000
DEEP_XML = b"<a>" * 200_000 + b"</a>" * 200_000
INSPECT = b'{"version": 2, "status": "success", "eval": {"task": "t"}, "x": '
ROW = b'{"case_id": "a", "type": "t", "status": "failed", "x": '


def gzipped(start, end):
    """A gzip file may be several, end to end, so a gigabyte takes no time to make."""
    return gzip.compress(start) + gzip.compress(b"x" * MIB) * 1100 + gzip.compress(end)


def zipped(parts):
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return sink.getvalue()


def workbook(strings):
    sink = io.BytesIO()
    openpyxl.Workbook().save(sink)
    with zipfile.ZipFile(sink) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {"xl/sharedStrings.xml": strings})


def parquet(size):
    sink = io.BytesIO()
    table = pa.table({"case_id": ["x" * size], "type": ["t"], "status": ["failed"]})
    pq.write_table(table, sink, compression="zstd")
    return sink.getvalue()


def repeated_parquet(size, rows):
    sink = io.BytesIO()
    text = pa.DictionaryArray.from_arrays([0] * rows, ["x" * size])
    table = pa.table({"case_id": range(rows), "type": ["t"] * rows, "status": ["failed"] * rows})
    table = table.append_column("elapsed_ms", text)
    pq.write_table(table, sink, store_schema=False, dictionary_pagesize_limit=2 * size, compression="zstd")
    return sink.getvalue()


FILES = {
    "long.csv.gz": (lambda: gzipped(b"", b""), "limit of 16 MiB"),
    "long row.csv.gz": (lambda: gzipped(b"case_id,type,status\n", b",t,failed\n"), "limit of 16 MiB"),
    "long quote.csv": (
        lambda: b'case_id,type,status\n"' + (b"x" * 999 + b"\n") * 50_000 + b'",t,failed',
        "quote",
    ),
    "wide.csv": (lambda: b"case_id,type,status" + b"," * MIB, "limit of 16,384 columns"),
    "ragged.csv": (lambda: b"case_id,type,status\n" + b",t,failed,1,2,3\n" * 3_000_000, "it has 6 values"),
    "long.jsonl.gz": (lambda: gzipped(ROW + b'"', b'"}'), "limit of 16 MiB"),
    "deep.jsonl": (lambda: ROW + DEEP + b"}", "deeper than the limit"),
    "long.json.gz": (lambda: gzipped(b"[" + ROW + b'"', b'"}]'), "limit of 16 MiB"),
    "long row.json": (lambda: b"[" + ROW + b"[" + b"1," * 40 * MIB + b"1]}]", "limit of 16 MiB"),
    "deep.json": (lambda: b"[" + ROW + DEEP + b"}]", "deeper than the limit"),
    "long.parquet": (lambda: parquet(17 * MIB), "limit of 16 MiB"),
    "packed.parquet": (lambda: parquet(70 * MIB), "hundredfold"),
    "repeated.parquet": (lambda: repeated_parquet(17 * MIB, 70), "limit of 16 MiB"),
    "long.xlsx": (lambda: workbook(b"<a>" + b"x" * 20 * MIB + b"</a>"), "limit of 16 MiB"),
    "packed.xlsx": (lambda: workbook(b"x" * 70 * MIB), "hundredfold"),
    "deep.xlsx": (lambda: workbook(DEEP_XML), "deeper than the limit"),
    "long.xml.gz": (lambda: gzipped(b'<testsuite name="', b'"/>'), "limit of 16 MiB"),
    "deep.xml": (lambda: DEEP_XML, "deeper than the limit"),
    "entities.xml": (lambda: b'<!DOCTYPE a [<!ENTITY b "c">]><testsuite/>', "declares an entity"),
    "long.eval": (lambda: zipped({"header.json": b"x" * 70 * MIB}), "limit of 64 MiB"),
    "deep.eval": (lambda: zipped({"header.json": INSPECT + DEEP + b"}"}), "deeper than the limit"),
    "long log.json.gz": (lambda: gzipped(INSPECT + b'"', b'"}'), "limit of 64 MiB"),
}
# A fresh interpreter is small, so the peak of its only child is that child's own. The cap on address space
# spares the machine if a limit ever stops holding.
MEASURED = """
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9, 4 * 10**9))
subprocess.run(sys.argv[1:], timeout=120)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss is in kilobytes on Linux alone")
@pytest.mark.extras
@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused_within_a_gigabyte(tmp_path, name):
    content, cause = FILES[name]
    (tmp_path / name).write_bytes(content())
    command = [*SHIELDMART, "import", "cases", tmp_path / name, "--suite", "s", "--out", tmp_path / "data"]
    result = subprocess.run([sys.executable, "-c", MEASURED, *command], capture_output=True, text=True)
    assert cause in result.stderr
    assert "Error: " in result.stderr and "Traceback" not in result.stderr
    assert int(result.stdout) < 1_000_000
