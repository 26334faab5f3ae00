"""What dbt compiled in a whole build, and what it compiled it from."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from shieldmart.installation import PROJECT
from shieldmart.store import record_format
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.quoting import identifier
from shieldmart.store.workspace import WorkspacePaths

CODE = ("*.yml", "models/**/*", "macros/**/*", "seeds/**/*", "snapshots/**/*", "tests/dbt/**/*")


@dataclass(frozen=True)
class Recipe:
    """Everything but the records that decides what the marts hold."""

    code: str  # a fingerprint of the dbt project
    settings: str  # the text of settings.yml

    @classmethod
    def of(cls, workspace: WorkspacePaths) -> "Recipe":
        files = sorted(file for pattern in CODE for file in PROJECT.glob(pattern) if file.is_file())
        files = [file for file in files if not file.name.startswith(".")]
        names = [file.relative_to(PROJECT).as_posix() for file in files]
        return cls(fingerprint(files, names), workspace.settings_text())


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
    kind: str  # records, seed, table, kept, view or test; `other` for what only dbt can run
    sql: str  # for a test, a query that says whether it fails
    parents: list[str]
    is_published: bool
    follows: str | None  # the flags with which a command runs it again
    kept: Kept | None
    description: str
    columns: dict[str, str]  # descriptions by name


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    nodes: list[Node]  # each after its parents
    stamp: str = ""  # of what the kept models were compiled from

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str | None, recipe: Recipe) -> "Plan | None":
        """The stored plan, if it was made from this recipe."""
        stored = json.loads(text or "{}")
        if stored.get("recipe") != asdict(recipe):
            return None
        nodes = [Node(**node | {"kept": node["kept"] and Kept(**node["kept"])}) for node in stored["nodes"]]
        return cls(recipe, nodes, stored["stamp"])


def nodes_of(entries: Sequence[dict[str, Any]]) -> list[Node]:
    """From entries of dbt's manifest. Unit tests and other people's sources are left out."""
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
        or entry.get("schema") == record_format.SCHEMA
    ]


def _kind(entry: dict[str, Any]) -> str:
    if entry["resource_type"] == "source":
        return "records"
    config = entry["config"]
    is_plain = entry.get("language", "sql") == "sql" and not any(
        config.get(extra) for extra in ("pre-hook", "post-hook", "sql_header")
    )
    kind: str = config["materialized"]
    return kind if is_plain and kind in ("seed", "table", "kept", "view", "test") else "other"


def _kept(entry: dict[str, Any], relations: dict[str, Any]) -> Kept | None:
    declared = entry["config"]["meta"].get("kept")
    if not declared or declared["listed_in"] not in relations:  # The marts of a Spark export come alone.
        return None
    return Kept(relations[declared["listed_in"]], declared["key"], declared["only"])


def _sql(entry: dict[str, Any]) -> str:
    config, code = entry["config"], entry.get("compiled_code") or ""
    if entry["resource_type"] == "test":
        fails = (
            f"{config['fail_calc']} {config['error_if']}"
            if config["severity"].lower() == "error"
            else "false"
        )
        return f"select coalesce((select {fails} from (\n{code}\n) limit 1), false)"
    if config.get("contract", {}).get("enforced"):  # dbt then orders the columns as the contract does.
        return f"select {', '.join(map(identifier, entry['columns']))} from (\n{code}\n)"
    return code
