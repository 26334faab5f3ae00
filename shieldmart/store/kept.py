"""Brings a kept model up to date, for `dbt build` and a refresh alike. macros/store/kept.sql declares one.

Each kept model names a list of its work, which has a `fingerprint` for each key. Its rows for a key stay
until that fingerprint changes.
"""

import json
import re
import threading
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from shieldmart.store.database import recall, remember
from shieldmart.store.plan import Kept, Node, Plan

DUE = re.compile(r"true /\* due: (\w+) \*/")
Fingerprints = dict[str, int]  # by key


@dataclass(frozen=True)
class Work:
    done: list[int]
    due: list[int]
    has_lost_keys: bool


class Keeper:
    """Serves one build. `stamp` stands for the models and the settings, and no work outlasts it."""

    def __init__(self, database: DuckDBPyConnection, stamp: str) -> None:
        note = json.loads(recall(database, "kept") or "{}")
        self.stamp = stamp
        self._done: dict[str, Fingerprints] = note["done"] if note.get("stamp") == stamp else {}
        self._work: dict[Kept, Work] = {}
        self._is_noted, self._lock = bool(note), threading.Lock()

    def update(self, database: DuckDBPyConnection, node: Node, kept: Kept, is_whole: bool = False) -> bool:
        """Whether the table has changed."""
        work = self._work_of(database, kept)
        is_whole = is_whole or not self._done
        if not (is_whole or work.due or work.has_lost_keys):
            return False
        self._forget(database)

        due = [*work.done, *work.due] if is_whole else work.due
        conditions = {column: _is_due(database, kept, due, column) for column in DUE.findall(node.sql)}
        query = DUE.sub(lambda mark: conditions[mark[1]], node.sql)
        if is_whole:
            database.execute(f"create or replace table {node.relation} as (\n{query}\n)")
            return True
        statements = [f"delete from {node.relation} where not {_among(kept.key, work.done)}"]
        if due:
            statements.append(f"insert into {node.relation} from (\n{query}\n) where {_among(kept.key, due)}")
        counts = [database.execute(statement).fetchall() for statement in statements]
        return any(count != [(0,)] for count in counts)

    def note(self, database: DuckDBPyConnection, plan: Plan) -> None:
        """Once every model is up to date. A build that changes one and ends sooner leaves no note."""
        lists = {node.kept for node in plan.nodes if node.kept}
        done = {repr(kept): _fingerprints(database, kept) for kept in lists}
        remember(database, "kept", json.dumps({"stamp": self.stamp, "done": done}))

    def _forget(self, database: DuckDBPyConnection) -> None:
        with self._lock:
            if self._is_noted:
                remember(database, "kept", None)
                self._is_noted = False

    def _work_of(self, database: DuckDBPyConnection, kept: Kept) -> Work:
        if kept not in self._work:
            now, before = _fingerprints(database, kept), self._done.get(repr(kept), {})
            done = [int(key) for key in now if before.get(key) == now[key]]
            due = [int(key) for key in now if before.get(key) != now[key]]
            self._work[kept] = Work(done, due, has_lost_keys=len(done) < len(before))
        return self._work[kept]


def _fingerprints(database: DuckDBPyConnection, kept: Kept) -> Fingerprints:
    rows = f"{kept.listed_in} where {kept.only}"
    query = f"select {kept.key}::text, sum(distinct fingerprint) from {rows} group by all"
    return dict(database.execute(query).fetchall())


def _is_due(database: DuckDBPyConnection, kept: Kept, due: list[int], column: str) -> str:
    """A condition on any key that the list has. It names the values, so DuckDB skips whole files."""
    query = f"select distinct {column} from {kept.listed_in} where {_among(kept.key, due)}"
    return _among(column, [value for (value,) in database.execute(query).fetchall()])


def _among(column: str, keys: list[int]) -> str:
    return f"({column} in ({', '.join(map(str, keys))}))" if keys else "false"
