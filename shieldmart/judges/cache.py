"""Caches answers and refusals as they arrive, so that repeating an interrupted run costs nothing."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from typing import Any

from shieldmart.errors import ShieldmartError
from shieldmart.judges import Answer, State
from shieldmart.store.workspace import WorkspacePaths


def cache_key(
    model: str, state: State, wording: str, endpoint: str | None, options: Mapping[str, Any]
) -> str:
    """Hashes everything that determines an answer.

    `endpoint` is None for the hosted service. That and empty `options` add nothing to the hash, so keys that
    were stored without them still match.
    """
    parts = [model, state, wording, *filter(None, [endpoint, options])]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class Cache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._lock = threading.Lock()

    def get(self, key: str, model: str | None = None) -> Answer | None:
        """Returns the latest answer or, if `model` is given, that model's superseded answer."""
        with self._lock:
            answer = self._read(key if model is None else f"{key} {model}")
        return answer and replace(answer, is_cached=True)

    def put(self, answers: Mapping[str, Answer]) -> None:
        """Stores answers. A replaced answer is kept under its model's name, since an alias may move back."""
        with self._lock, self._database:
            for key, answer in answers.items():
                earlier = self._read(key)
                if earlier is None:
                    self._write(key, answer)
                elif earlier.model != answer.model:
                    self._write(f"{key} {earlier.model}", earlier)
                    self._write(key, answer)

    def _read(self, key: str) -> Answer | None:
        row = self._database.execute("select answer from answers where key = ?", [key]).fetchone()
        if not row:
            return None
        stored = json.loads(row[0])  # In format 1, an answer of Jev's is a bare probability.
        return Answer(**stored) if isinstance(stored, dict) else Answer(stored)

    def _write(self, key: str, answer: Answer) -> None:
        """Stores an answer without its reason, which may quote a text where `forget` could not find it."""
        stored = json.dumps(asdict(replace(answer, reason=None)))
        self._database.execute("insert or replace into answers values (?, ?)", [key, stored])


@contextmanager
def open_cache(workspace: WorkspacePaths) -> Iterator[Cache]:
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
