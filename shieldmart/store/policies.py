"""Stores a shipped policy as a record."""

from collections.abc import Mapping
from datetime import datetime

from shieldmart.store import records
from shieldmart.store.record_format import Row, tables
from shieldmart.store.workspace import WorkspacePaths

Thresholds = Mapping[str, Mapping[str, float]]  # t_allow and t_block, by rule
COLUMNS = [name for name in tables()["policy"].columns if name != "folder_key"]
BUDGETS = ("max_missed", "max_false_blocks", "max_escalated")
EVIDENCE = COLUMNS[COLUMNS.index("items") :]


def store_policy(
    workspace: WorkspacePaths, name: str, policy: Row, thresholds: Thresholds, shipped_at: datetime
) -> None:
    with records.draft(workspace, "policies") as folder:
        folder.add("policy", [policy])
        folder.add("thresholds", ({"rule": rule, **pair} for rule, pair in thresholds.items()))
        folder.commit(name, shipped_at)
