"""`import logs`: streams each run's lines through the parser in blocks, into one folder per run."""

import json
import os
import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import pyarrow as pa
import pyarrow.compute as pc

from shieldmart.importers.appending import LOGS
from shieldmart.importers.fields import connect
from shieldmart.importers.log_block import define_episode_key, parse_block
from shieldmart.importers.log_runs import WITNESSES, LoggedRun, find_runs, read_metrics, run_record
from shieldmart.importers.readers.json_rows import json_lines
from shieldmart.importers.receipt import Receipt, settle
from shieldmart.importers.source import Source, name_of
from shieldmart.importers.statements import sql
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.records import with_values
from shieldmart.store.workspace import Workspace

BLOCK_BYTES = 20 * 2**20
BLOCK_LINES = 20_000
PARSERS = 2
BLOCK = pa.schema({"line": "int64", "text": "string", "flaw": "string", "file": "string"})
PLACE = ["file", "line", "episode_id", "seed", "step"]


class RunImport:
    """Collects one run's parsed blocks. It keeps in memory only where each step was, and its problems."""

    def __init__(self, run: LoggedRun, folder: records.Draft, may_grow: bool) -> None:
        self.run, self.folder, self.may_grow = run, folder, may_grow
        self.rules: dict[int, dict[str, Any]] = {}
        self.witnesses: Counter[tuple[Any, ...]] = Counter()
        self.places: list[pa.Table] = []
        self.problems: list[pa.Table] = []

    def blocks(self, encoding: str) -> Iterator[pa.Table]:
        lines = BLOCK.empty_table()
        for log in self.run.logs:
            source = Source(log, name_of(log), encoding)
            for more in json_lines(source):
                if lines.nbytes >= BLOCK_BYTES or len(lines) >= BLOCK_LINES:
                    yield _numbered(lines)
                    lines = BLOCK.empty_table()
                lines = pa.concat_tables([lines, with_values(more, file=source.name)])
            if self.may_grow and _is_being_written(source, lines):
                click.echo(
                    f"Warning: the last line of {source} is unfinished, and is left for the next append.",
                    err=True,
                )
                lines = lines[:-1]
        yield _numbered(lines)

    def take(self, tables: dict[str, pa.Table]) -> None:
        steps = tables["steps"]
        for name in ("steps", "candidates", "checks"):
            self.folder.append(name, tables[name])
        self.folder.append("checks", tables["open_checks"])
        self.rules |= {rule["rule_key"]: rule for rule in tables["rules"].to_pylist()}
        self.witnesses.update(zip(*(steps[name].to_pylist() for name in WITNESSES), strict=True))
        self.places.append(steps.select(PLACE))
        self.problems.append(tables["problems"])

    def finish(self, digest: str, as_of: datetime | None, flags: dict[str, Any]) -> Receipt:
        receipt = Receipt(self.folder, self.run.name, digest, self.run.stamp or as_of, unit="episode")
        places, problems = pa.concat_tables(self.places), pa.concat_tables(self.problems)
        self.places.clear()
        if len(problems):
            with connect() as connection:
                define_episode_key(connection, self.folder.key)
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
    """Whether this file gave the last of the lines, which has no newline yet and is not whole JSON."""
    if source.is_packed or not len(lines) or lines["file"][-1].as_py() != source.name:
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


def _numbered(lines: pa.Table) -> pa.Table:
    return lines.append_column("row", pa.arange(0, len(lines)))


def import_logs(
    workspace: Workspace,
    paths: Sequence[Path],
    as_of: datetime | None,
    is_strict: bool,
    encoding: str,
    is_appended: bool,
    **flags: Any,
) -> None:
    runs = list(dict.fromkeys(run for path in paths for run in find_runs(path)))
    parser = threading.local()
    receipts = []
    # Work is queued in order, so that the next run is being parsed while this one is written.
    queue: deque[tuple[RunImport, Future[Any]]] = deque()

    def collect(leave: int) -> None:
        while len(queue) > leave:
            collector, work = queue.popleft()
            if isinstance(result := work.result(), str):
                receipts.append(collector.finish(result, as_of, flags))
            else:
                collector.take(result)

    with ExitStack() as stack:
        drafts = [stack.enter_context(records.draft(workspace, "runs")) for _ in runs]
        pool = stack.enter_context(
            ThreadPoolExecutor(PARSERS, initializer=lambda: setattr(parser, "db", connect()))
        )
        hasher = stack.enter_context(ThreadPoolExecutor(1))
        for run, folder in zip(runs, drafts, strict=True):
            collector = RunImport(run, folder, is_appended)
            digest = hasher.submit(fingerprint, [*run.logs, run.metrics], run.name, as_of, flags)
            for block in collector.blocks(encoding):
                work = pool.submit(lambda lines, key: parse_block(parser.db, lines, key), block, folder.key)
                queue.append((collector, work))
                collect(leave=PARSERS + 1)
            queue.append((collector, digest))
        collect(leave=0)
        settle(receipts, is_strict, LOGS.append if is_appended else None)
    if not is_appended and any(run.date and not run.stamp for run in runs):
        click.echo("Each log is a run, which takes the place of the last. To add day to day, use --append.")
