"""Paid answers, kept as they arrive, so that an interrupted run costs nothing to repeat."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from runner.sim.facts import Facts
from shieldmart.errors import ShieldmartError
from shieldmart.store.workspace import Workspace


def cache_key(model: str, facts: Facts, question: str) -> str:
    return hashlib.sha256(json.dumps([model, facts, question], sort_keys=True).encode()).hexdigest()


class Cache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._lock = threading.Lock()

    def get(self, key: str) -> Any:
        with self._lock:
            row = self._database.execute("select answer from answers where key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else None

    def put(self, answers: Mapping[str, Any]) -> None:
        rows = [(key, json.dumps(answer)) for key, answer in answers.items()]
        with self._lock, self._database:
            self._database.executemany("insert or ignore into answers values (?, ?)", rows)


@contextmanager
def open_cache(workspace: Workspace) -> Iterator[Cache]:
    workspace.cache.mkdir(parents=True, exist_ok=True)
    file = workspace.cache / "answers.sqlite"
    try:
        with closing(sqlite3.connect(file, timeout=60, check_same_thread=False)) as database:
            database.execute("pragma journal_mode = wal")
            database.execute(
                "create table if not exists answers (key text primary key, answer text not null)"
            )
            yield Cache(database)
    except sqlite3.Error as error:
        raise ShieldmartError(f"{file} cannot be used ({error}). Restore it, or move it away.") from error
