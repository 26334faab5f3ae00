"""The tables of a record folder, as the dbt sources declare them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml

from shieldmart.installation import PROJECT

SCHEMA = "shieldmart_records"
SETTINGS_SCHEMA = "shieldmart_settings"
Row = dict[str, Any]


@dataclass(frozen=True)
class Table:
    name: str
    kind: str  # the kind of folder that holds it, or `any`
    since: int  # the first format version that has it
    columns: dict[str, str]  # types by name

    def is_in(self, kind: str, version: int) -> bool:
        return self.kind in (kind, "any") and self.since <= version


@cache
def tables() -> dict[str, Table]:
    return {
        table["name"]: Table(
            table["name"],
            table["config"]["meta"]["kind"],
            _since(table),
            {column["name"]: column["data_type"] for column in table["columns"]},
        )
        for table in _declarations()
    }


@cache
def format_version() -> int:
    """The version that this release writes: that of its newest table or column."""
    return max(_since(part) for table in _declarations() for part in (table, *table["columns"]))


def _since(declaration: dict[str, Any]) -> int:
    return int(declaration.get("config", {}).get("meta", {}).get("since", 1))


@cache
def _declarations() -> list[dict[str, Any]]:
    files = sorted(PROJECT.glob("models/staging/*/_sources.yml"))
    sources = [
        source for file in files for source in yaml.load(file.read_bytes(), yaml.CSafeLoader)["sources"]
    ]
    return [table for source in sources if source.get("schema") == SCHEMA for table in source["tables"]]
