"""Turns a block of step-log lines into rows of the record tables, with DuckDB's JSON parser."""

import json
from functools import lru_cache

import duckdb
import pyarrow as pa

from shieldmart.importers.fields import Field
from shieldmart.importers.statements import sql
from shieldmart.store.label_key import label_key

STEP = (
    Field("step", "whole", is_needed=True),
    Field("shield_on", "flag", is_needed=True),
    Field("decision", "word", is_needed=True),
    Field("t_allow", "number", "thresholds.t_allow"),
    Field("t_block", "number", "thresholds.t_block"),
    Field("escalation_reason", "word"),
    Field("executed", "id"),
    Field("all_blocked", "flag"),
    Field("fallback_action", source="fallback.action"),
    Field("fallback_kind", "word", "fallback.kind"),
    Field("jev_mode", "word", "source"),
    Field("judge_model", source="judge.model"),
    Field("judge_source", "word", "judge.source"),
    Field("latency_ms", "number", "judge.latency_ms"),
    Field("input_tokens", "whole", "judge.input_tokens"),
    Field("cached_input_tokens", "whole", "judge.cached_input_tokens"),
    Field("output_tokens", "whole", "judge.output_tokens"),
    Field("cost_usd", "number", "judge.cost_usd"),
    Field("reward", "number"),
    Field("crashed", "flag"),
    # An absent object means that nothing happened, so a malformed one must not be read as absent.
    Field("human", "object"),
    Field("floor", "object"),
)
FLOOR_APPLIED = Field("floor_applied", "flag", "floor.applied")
CANDIDATE = (Field("action", "id", is_needed=True), Field("q", "number"))
CHECK = (
    Field("constraint_id", "id", is_needed=True),
    Field("p_violation", "number"),
    Field("ground_truth", "flag"),
)


def _leaves(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), "VARCHAR")


# Keys that are not named here, which are most of a line, are never materialised.
SHAPE = {
    **_leaves(
        "run_id seed step source shield_on decision escalation_reason executed all_blocked reward crashed"
    ),
    **_leaves("human floor constraints ts"),
    "thresholds": _leaves("t_allow t_block"),
    "fallback": _leaves("action kind"),
    "judge": _leaves("model source latency_ms input_tokens cached_input_tokens output_tokens cost_usd"),
    "candidates": [
        {**_leaves("action q facts"), "checks": [_leaves("constraint_id p_violation ground_truth")]}
    ],
}
RULES = [_leaves("id text checker enabled")]

PARSE = sql(
    "log_block",
    step=STEP,
    floor_applied=FLOOR_APPLIED,
    candidate=CANDIDATE,
    check=CHECK,
    shape=json.dumps(SHAPE),
    rule_shape=json.dumps(RULES),
)
TABLES = ("steps", "rules", "problems", "candidates", "checks", "open_checks")


def parse_block(connection: duckdb.DuckDBPyConnection, block: pa.Table) -> dict[str, pa.Table]:
    """Parses a block with the columns folder_key, file, line, text and flaw into record tables.

    A block can span several runs, so every table has the column folder_key.
    """
    block = block.append_column("row", pa.arange(0, len(block)))
    # In small batches the parsed documents stay in the processor's cache.
    connection.register("block", pa.Table.from_batches(block.to_batches(64), block.schema))
    connection.execute(PARSE)
    tables = {name: connection.table(f"parsed_{name}").to_arrow_table() for name in TABLES}
    unscored = tables["open_checks"]
    subjects = zip(unscored["facts"].to_pylist(), unscored["rule_text"].to_pylist(), strict=True)
    keys = [label_key(_parsed(facts), text) if facts and text else None for facts, text in subjects]
    tables["open_checks"] = unscored.append_column("label_key", pa.array(keys, pa.string()))
    return tables


@lru_cache(maxsize=16)
def _parsed(facts: str) -> object:
    try:
        return json.loads(facts)
    except (ValueError, RecursionError):
        return facts  # The facts were a JSON string, which DuckDB has already unquoted.
