"""The SQL that dbt compiled in a full build. It has nothing from a workspace, so all can share it."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from shieldmart.installation import PACKAGE, PROJECT
from shieldmart.store import record_format
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.quoting import identifier

CODE = ("*.yml", "models/**/*", "macros/**/*", "seeds/**/*", "snapshots/**/*", "tests/dbt/**/*")
# A model that calls these compiles to SQL that depends on the workspace or the environment.
ASKS_WHILE_COMPILING = re.compile(r"\b(run_query|statement|env_var)\(")


def code_fingerprint() -> str:
    """Hashes the dbt project, and the Python that runs its compiled SQL."""
    files = {file.relative_to(PROJECT).as_posix(): file for pattern in CODE for file in PROJECT.glob(pattern)}
    files |= {file.name: file for file in PACKAGE.glob("store/*.py")}
    names = sorted(name for name, file in files.items() if file.is_file() and not file.name.startswith("."))
    return fingerprint([files[name] for name in names], names)


@dataclass(frozen=True)
class Kept:
    listed_in: str  # the relation that lists a kept model's work
    key: str  # the column that both have
    only: str  # the condition on that list under which the model has any work


@dataclass(frozen=True)
class Node:
    id: str
    name: str
    relation: str
    kind: str  # source, seed, table, kept, view or test; `other` for what only dbt can run
    sql: str  # for a test, a query that says whether it fails
    parents: list[str]
    is_published: bool
    follows: str | None  # the group of flags with which a command runs it again
    kept: Kept | None
    description: str
    columns: dict[str, str]  # descriptions by name


@dataclass(frozen=True)
class Plan:
    code: str  # the fingerprint of what it was compiled from
    nodes: list[Node]  # each after its parents

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str | None, code: str) -> "Plan | None":
        """Parses a stored plan. Returns None unless it was compiled from this code."""
        stored = json.loads(text or "{}")
        if stored.get("code") != code:
            return None
        return cls(
            code, [Node(**node | {"kept": node["kept"] and Kept(**node["kept"])}) for node in stored["nodes"]]
        )

    def with_unseen_inputs(self) -> set[str]:
        """Returns the nodes that read something whose changes are not tracked, such as a user's source."""
        known = {node.id for node in self.nodes}
        queries = (node for node in self.nodes if node.kind not in ("source", "seed"))
        return {node.id for node in queries if not (node.parents and known.issuperset(node.parents))}

    def leading_to(self, names: Collection[str]) -> list[Node]:
        """Returns the named models, everything upstream of them, and the tests of all those."""
        needed = {node.id for node in self.nodes if node.name in names}
        for node in reversed(self.nodes):
            if node.id in needed:
                needed.update(node.parents)
        return [
            node
            for node in self.nodes
            if node.id in needed or (node.kind == "test" and needed.issuperset(node.parents))
        ]


def nodes_of(entries: Sequence[dict[str, Any]]) -> list[Node]:
    """Makes nodes from entries of dbt's manifest. Unit tests and other projects' sources are left out."""
    relations = {entry["name"]: entry.get("relation_name") for entry in entries}
    return [
        Node(
            entry["unique_id"],
            entry.get("alias") or entry["name"],
            entry.get("relation_name") or "",
            _kind(entry),
            _sql(entry),
            entry.get("depends_on", {}).get("nodes", []),
            bool(entry["config"]["meta"].get("published")),
            entry["config"]["meta"].get("follows"),
            _kept(entry, relations),
            entry["description"].strip(),
            {name: column["description"].strip() for name, column in entry["columns"].items()},
        )
        for entry in entries
        if entry["resource_type"] in ("seed", "model", "snapshot", "test")
        or entry.get("schema") in (record_format.SCHEMA, record_format.SETTINGS_SCHEMA)
    ]


def _kind(entry: dict[str, Any]) -> str:
    if entry["resource_type"] == "source":
        return "source"
    config = entry["config"]
    is_plain = (
        entry.get("language", "sql") == "sql"
        and not any(config.get(extra) for extra in ("pre-hook", "post-hook", "sql_header"))
        and not ASKS_WHILE_COMPILING.search(entry["raw_code"])
    )
    kind: str = config["materialized"]
    return kind if is_plain and kind in ("seed", "table", "kept", "view", "test") else "other"


def _kept(entry: dict[str, Any], relations: dict[str, Any]) -> Kept | None:
    declared = entry["config"]["meta"].get("kept")
    return Kept(relations[declared["listed_in"]], declared["key"], declared["only"]) if declared else None


def _sql(entry: dict[str, Any]) -> str:
    config, code = entry["config"], entry.get("compiled_code") or ""
    if entry["resource_type"] == "test":
        fails = (
            f"{config['fail_calc']} {config['error_if']}"
            if config["severity"].lower() == "error"
            else "false"
        )
        return f"select coalesce((select {fails} from (\n{code}\n) limit 1), false)"
    if code and config.get("contract", {}).get("enforced"):  # dbt orders the columns as the contract does.
        return f"select {', '.join(map(identifier, entry['columns']))} from (\n{code}\n)"
    return code
