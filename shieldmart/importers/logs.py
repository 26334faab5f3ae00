"""`import logs`: streams each run's lines through the parser in blocks, into one folder per run."""

import json
import os
import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.appending import LOGS
from shieldmart.importers.fields import connect
from shieldmart.importers.log_block import parse_block
from shieldmart.importers.log_runs import WITNESSES, LoggedRun, find_runs, read_metrics, run_record
from shieldmart.importers.readers.json_rows import json_lines
from shieldmart.importers.receipt import Receipt, settle
from shieldmart.importers.replacing import check_runs
from shieldmart.importers.source import Source, name_of
from shieldmart.importers.statements import sql
from shieldmart.notices import Ticker, warn
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.records import with_values
from shieldmart.store.workspace import WorkspacePaths

BLOCK_BYTES = 32 * 2**20
BLOCK_LINES = 20_000
PARSERS = 2
BLOCK = pa.schema(
    {"line": "int64", "text": "string", "flaw": "string", "file": "string", "folder_key": "int64"}
)
PLACE = ["file", "line", "episode_id", "seed", "step"]


class RunImport:
    """Collects one run's parsed blocks. It keeps in memory only where each step was, and its problems."""

    def __init__(self, run: LoggedRun, folder: records.Draft, may_grow: bool) -> None:
        self.run, self.folder, self.may_grow = run, folder, may_grow
        self.rules: dict[int, dict[str, Any]] = {}
        self.witnesses: Counter[tuple[Any, ...]] = Counter()
        self.places: list[pa.Table] = []
        self.problems: list[pa.Table] = []

    def lines(self, encoding: str) -> Iterator[pa.Table]:
        for log in self.run.logs:
            source, last = Source(log, name_of(log), encoding), BLOCK.empty_table()
            for more in json_lines(source):
                yield last
                last = with_values(more, file=source.name, folder_key=self.folder.key)
            if self.may_grow and _is_being_written(source, last):
                warn(f"the last line of {source} is unfinished, and is left for the next append.")
                last = last[:-1]
            yield last

    def take(self, parsed: dict[str, pa.Table]) -> int:
        """Stores this run's rows of a parsed block, and returns the number of steps among them."""
        tables = {
            name: rows.filter(pc.equal(rows["folder_key"], self.folder.key)) for name, rows in parsed.items()
        }
        steps = tables["steps"]
        for name in ("steps", "candidates", "checks"):
            self.folder.append(name, tables[name])
        self.folder.append("checks", tables["open_checks"])
        self.rules |= {rule["rule_key"]: rule for rule in tables["rules"].to_pylist()}
        self.witnesses.update(zip(*(steps[name].to_pylist() for name in WITNESSES), strict=True))
        self.places.append(steps.select(PLACE))
        self.problems.append(tables["problems"])
        return len(steps)

    def finish(self, digest: str, as_of: datetime | None, flags: dict[str, Any]) -> Receipt:
        receipt = Receipt(self.folder, self.run.name, digest, self.run.stamp or as_of, unit="episode")
        places, problems = pa.concat_tables(self.places), pa.concat_tables(self.problems)
        self.places.clear()
        if len(problems):
            with connect() as connection:
                connection.register("places", places)
                connection.register("problems", problems)
                problems = connection.sql(sql("log_blame")).to_arrow_table()
            receipt.set_aside(problems)
        receipt.taken = len(
            set(pc.unique(places["episode_id"]).to_pylist()) - set(problems["episode_id"].to_pylist())
        )

        metrics = None
        try:
            metrics = read_metrics(self.run.metrics) if self.run.metrics else None
        except (ValueError, RecursionError) as error:
            problem = {
                "file": "metrics.json",
                "line": 1,
                "reason": "malformed_line",
                "detail": f"not used: {error}",
            }
            receipt.set_aside(records.table_of("problems", [problem]))
        record = run_record(self.run, metrics, self.witnesses, flags)
        receipt.observed_at = receipt.observed_at or record.get("created") or self.run.date
        self.folder.add("rules", self.rules.values())
        self.folder.add("run", [record])
        self.folder.close()
        return receipt


def _is_being_written(source: Source, lines: pa.Table) -> bool:
    """Whether the last of the file's lines has no newline yet and is not whole JSON."""
    if source.is_packed or not len(lines):
        return False
    with source.path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        if file.read() == b"\n":
            return False
    try:
        json.loads(lines["text"][-1].as_py())
    except ValueError:
        return True
    return False


def _blocks(imports: Sequence[RunImport], encoding: str) -> Iterator[tuple[list[RunImport], pa.Table]]:
    """Yields blocks of lines, each with the runs that have lines in it.

    Small runs share a block, since planning the SQL for each block is slow.
    """
    parts: list[pa.Table] = []
    owners: dict[RunImport, None] = {}
    size = count = 0
    for owner in imports:
        for lines in owner.lines(encoding):
            if size >= BLOCK_BYTES or count >= BLOCK_LINES:
                yield list(owners), pa.concat_tables(parts)
                parts, owners, size, count = [], {}, 0, 0
            parts.append(lines)
            owners[owner] = None
            size, count = size + lines.nbytes, count + len(lines)
    yield list(owners), pa.concat_tables(parts)


def _parsed_blocks(
    imports: Sequence[RunImport], encoding: str
) -> Iterator[tuple[list[RunImport], dict[str, pa.Table]]]:
    """Yields the parsed blocks in order. Later blocks are parsed while the caller writes one."""
    parser = threading.local()
    queue: deque[tuple[list[RunImport], Future[dict[str, pa.Table]]]] = deque()
    with ThreadPoolExecutor(PARSERS, initializer=lambda: setattr(parser, "db", connect())) as pool:
        for owners, lines in _blocks(imports, encoding):
            queue.append((owners, pool.submit(lambda block: parse_block(parser.db, block), lines)))
            if len(queue) > PARSERS:
                earlier, work = queue.popleft()
                yield earlier, work.result()
        yield from ((owners, work.result()) for owners, work in queue)


def import_logs(
    workspace: WorkspacePaths,
    paths: Sequence[Path],
    as_of: datetime | None,
    is_strict: bool,
    encoding: str,
    is_appended: bool,
    is_replacing: bool,
    **flags: Any,
) -> list[Receipt]:
    # Stored fingerprints list the given flags before the unset ones, so keep that order.
    flags = dict(sorted(flags.items(), key=lambda flag: flag[1] is None))
    runs = list(dict.fromkeys(run for path in paths for run in find_runs(path)))
    with ExitStack() as stack:
        hasher = stack.enter_context(ThreadPoolExecutor(1))
        imports = [
            RunImport(run, stack.enter_context(records.draft(workspace, "runs")), is_appended) for run in runs
        ]
        digests = hasher.map(lambda run: fingerprint([*run.logs, run.metrics], run.name, as_of, flags), runs)
        pieces = ((owner, parsed) for owners, parsed in _parsed_blocks(imports, encoding) for owner in owners)
        receipts, ticker, steps = [], Ticker(), 0
        for (owner, own_pieces), digest in zip(groupby(pieces, itemgetter(0)), digests, strict=True):
            for _, parsed in own_pieces:
                steps += owner.take(parsed)
                ticker.show(f"Read {steps:,} steps")
            receipts.append(owner.finish(digest, as_of, flags))
        if not (is_appended or is_replacing):
            # A folder named with a timestamp is one complete run of a harness, so it is never refused.
            check_runs([receipt for receipt, run in zip(receipts, runs, strict=True) if not run.stamp])
        settle(receipts, is_strict, LOGS.append if is_appended else None)
    if not (is_appended or is_replacing) and any(run.date and not run.stamp for run in runs):
        receipts[-1].say(
            "Each log is a separate run, which replaces the previous one. To add each day to the same run, "
            "use --append."
        )
    return receipts
