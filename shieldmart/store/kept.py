"""Updates a kept (incremental) model, for `dbt build` and a refresh alike.

macros/store/kept.sql declares such a model. It names another model that lists its work, with a `fingerprint`
for each key. Its rows for a key stay until that fingerprint changes.
"""

import json
import re
import threading
from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from shieldmart.store.database import recall, remember
from shieldmart.store.plan import Kept, Node

DUE = re.compile(r"true /\* due: (\w+) \*/")
Fingerprints = dict[str, int]  # by key


class Keeper:
    """Tracks the kept models during one build. Work that was done by different `code` is discarded."""

    def __init__(self, database: DuckDBPyConnection, code: str) -> None:
        note = json.loads(recall(database, "kept") or "{}")
        shared = note["done"] if note.get("code") == code else []
        self._code = code
        self._done: dict[str, Fingerprints] = {model: done for models, done in shared for model in models}
        self._listed: dict[Kept, Fingerprints] = {}
        self._is_noted, self._lock = bool(note), threading.Lock()

    def update(self, database: DuckDBPyConnection, node: Node, kept: Kept, is_whole: bool = False) -> bool:
        """Recomputes the rows of the keys that are due, and returns whether the table changed."""
        listed, before = self._fingerprints(database, kept), None if is_whole else self._done.get(node.id)
        if listed == before:
            return False
        self._forget(database)
        done = [int(key) for key in listed if before and before.get(key) == listed[key]]
        due = [int(key) for key in listed if not before or before.get(key) != listed[key]]

        conditions = {column: _is_due(database, kept, due, column) for column in set(DUE.findall(node.sql))}
        query = DUE.sub(lambda mark: conditions[mark[1]], node.sql)
        if before is None:
            database.execute(f"create or replace table {node.relation} as (\n{query}\n)")
            return True
        statements = []
        if len(done) < len(before):
            statements.append(f"delete from {node.relation} where not {_among(kept.key, done)}")
        if due:
            statements.append(f"insert into {node.relation} from (\n{query}\n) where {_among(kept.key, due)}")
        counts = [database.execute(statement).fetchall() for statement in statements]
        return any(count != [(0,)] for count in counts)

    def note(self, database: DuckDBPyConnection, nodes: Iterable[Node]) -> None:
        """Saves which work is done. Call it once these nodes are up to date.

        A build that changes a kept model and stops before this leaves no note, so the next build redoes all.
        """
        self._done |= {node.id: self._fingerprints(database, node.kept) for node in nodes if node.kept}
        shared: dict[int, tuple[list[str], Fingerprints]] = {}
        for model, done in self._done.items():
            shared.setdefault(id(done), ([], done))[0].append(model)
        remember(database, "kept", json.dumps({"code": self._code, "done": list(shared.values())}))

    def _forget(self, database: DuckDBPyConnection) -> None:
        with self._lock:
            if self._is_noted:
                remember(database, "kept", None)
                self._is_noted = False

    def _fingerprints(self, database: DuckDBPyConnection, kept: Kept) -> Fingerprints:
        if kept not in self._listed:
            rows = f"{kept.listed_in} where {kept.only}"
            query = f"select {kept.key}::text, sum(distinct fingerprint) from {rows} group by all"
            self._listed[kept] = dict(database.execute(query).fetchall())
        return self._listed[kept]


def _is_due(database: DuckDBPyConnection, kept: Kept, due: list[int], column: str) -> str:
    """Returns a SQL condition that selects the due rows by any key column of the list.

    It spells out the values, so that DuckDB can skip whole files.
    """
    if column == kept.key:
        return _among(column, due)
    query = f"select distinct {column} from {kept.listed_in} where {_among(kept.key, due)}"
    return _among(column, [value for (value,) in database.execute(query).fetchall()])


def _among(column: str, keys: list[int]) -> str:
    return f"({column} in ({', '.join(map(str, keys))}))" if keys else "false"
