"""Spreads a run's episodes over workers and stores them as one folder."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import pyarrow as pa

from shieldmart.notices import Ticker
from shieldmart.runner.sim.episode import Driver
from shieldmart.store import records
from shieldmart.store.configuration import STAMP_FORMAT
from shieldmart.store.workspace import WorkspacePaths

EPISODES_PER_WRITE = 200


@contextmanager
def workers(concurrency: int, is_local: bool) -> Iterator[Executor]:
    """Processes, up to one per core, for work that only computes; threads for work that waits."""
    pool: Executor
    if is_local:
        pool = ProcessPoolExecutor(min(concurrency, _cores()), initializer=_follow_parent)
    else:
        pool = ThreadPoolExecutor(concurrency)
    try:
        yield pool
    finally:
        pool.shutdown(wait=is_local, cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def record_run(
    workspace: WorkspacePaths,
    pool: Executor,
    driver: Driver,
    seeds: Sequence[int],
    **described: Any,
) -> str:
    """Run the episodes and return the run's name. `described` overrides columns of its run record."""
    settings, judge = driver.configuration, driver.judge
    label = described.get("label", settings.label)
    created, started = records.now().replace(microsecond=0), time.perf_counter()
    stamp = created.strftime(STAMP_FORMAT)
    side = "on" if settings.shield_on else "off"
    identities = [{"episode_id": f"{stamp}_seed{seed}_{side}"} for seed in seeds]

    with records.draft(workspace, "runs") as folder:
        batch: list[dict[str, pa.Table]] = []
        answering: set[str] = set()
        ticker = Ticker(ticks=5)
        for done, episode in enumerate(pool.map(driver.drive, seeds, identities), 1):
            steps = episode["steps"].to_pylist()
            answering |= {step["judge_model"] for step in steps if step["judge_source"] in ("live", "cache")}
            ticker.show(f"{label}: {done:,} of {len(seeds):,} episodes")
            batch.append(episode)
            if len(batch) == EPISODES_PER_WRITE or done == len(seeds):
                for table in episode:
                    folder.append(table, pa.concat_tables(tables[table] for tables in batch))
                batch.clear()

        rules = [
            {"rule_key": key, "constraint_id": rule.id, "rule_text": rule.text, "checker": rule.checker}
            for key, rule in enumerate(driver.rules)
        ]
        run = {
            **asdict(settings),
            "label": label,
            "jev_mode": judge.mode,
            "model": answering.pop() if len(answering) == 1 else judge.model,
            "is_simulated": judge.is_simulated,
            "policy": driver.policy.name,
            "simulator": f"highway-env {version('highway-env')}",
            "max_steps": driver.max_steps,
            "wall_seconds": time.perf_counter() - started,
        }
        folder.add("rules", rules)
        folder.add("run", [run | described])
        return folder.commit(f"{stamp}_{label}", created).name
