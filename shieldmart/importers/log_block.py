"""Turns a block of step-log lines into rows of the record tables, with DuckDB's JSON parser."""

import json
from functools import lru_cache

import duckdb
import pyarrow as pa

from shieldmart.importers.fields import Field, literal, typed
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
    Field("output_tokens", "whole", "judge.output_tokens"),
    Field("cost_usd", "number", "judge.cost_usd"),
    Field("reward", "number"),
    Field("crashed", "flag"),
    # An absent one means that nothing happened, so one of the wrong shape must not pass for absent.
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
    **_leaves("human floor constraints"),
    "thresholds": _leaves("t_allow t_block"),
    "fallback": _leaves("action kind"),
    "judge": _leaves("model source latency_ms input_tokens output_tokens cost_usd"),
    "candidates": [
        {**_leaves("action q facts"), "checks": [_leaves("constraint_id p_violation ground_truth")]}
    ],
}
RULES = [_leaves("id text checker")]

STEP_TEXTS = f"""
    select
        row, file, line,
        coalesce(flaw, case when s is null then 'the line is not one whole JSON object' end) as flaw,
        case when s is null then text end as unparsed,
        coalesce(as_text(s.run_id), 'seed' || as_text(s.seed)) as episode_id,
        as_long(s.seed) as seed,
        s.constraints,
        hash(s.constraints) as rule_set,
        s.candidates,
        as_text(as_object(s.human) ->> 'operator') as operator,
        as_word(as_object(s.human) ->> 'decision') as operator_answer,
        as_object(s.floor) ->> 'applied' as floor_applied,
        coalesce(as_object(s.floor) ->> '$.removed[*]', []) as removed,
        {", ".join(f"s.{field.called} as {field.name}" for field in STEP)}
    from (
        select *, case
            when flaw is null and text ^@ '{{' then try(json_transform(text, {literal(json.dumps(SHAPE))}))
        end as s
        from block
    )
"""
CANDIDATE_TEXTS = """
    select
        row, episode_key(episode_id) as episode_key, step, rule_set, removed, null as flaw,
        judge_source = 'unavailable' as is_unavailable,
        unnest(range(len(candidates))) as rank,
        unnest(candidates, max_depth := 2)
    from steps where problem is null
"""
CHECK_TEXTS = """
    select row, episode_key, step, rank, rule_set, is_unavailable, null as flaw,
        unnest(checks, max_depth := 2)
    from candidates
"""

PARSE = f"""
create or replace table steps as {typed([*STEP, FLOOR_APPLIED], STEP_TEXTS)};
create or replace table candidates as {typed(CANDIDATE, CANDIDATE_TEXTS)};
create or replace table checks as {typed(CHECK, CHECK_TEXTS)};

create or replace table problems as
select distinct on (row) row, problem, detail
from (
    select row, problem, detail, 1 as priority from steps where problem is not null
    union all
    select row, 'missing_field', case
        when episode_id is null then 'run_id and seed are both missing'
        when coalesce(len(candidates), 0) = 0 then 'candidates is missing'
        when shield_on and (t_allow is null or t_block is null) then 'thresholds is missing'
    end, 2 from steps
    union all
    select row, problem, detail, 3 from candidates where problem is not null
    union all
    select row, 'missing_field', 'checks is missing', 4 from candidates where checks is null
    union all
    select row, problem, detail, 5 from checks where problem is not null
    union all
    select row, 'unknown_action', 'floor.removed names no candidate: ' || removed::text, 6 from steps
    where not list_has_all([candidate.action for candidate in candidates], removed)
)
where detail is not null
order by row, priority, detail;

-- Lines repeat their rules, so each distinct list is parsed once.
create or replace table rules as
select
    rule_set, constraint_id, rule.text as rule_text, as_text(rule.checker) as checker,
    md5_number_lower([constraint_id, rule.text, as_text(rule.checker)]::text) >> 1 as rule_key
from (select distinct rule_set, constraint_id from checks where constraint_id is not null)
left join (
    select distinct on (rule_set, constraint_id) rule_set, rule.id as constraint_id, rule
    from (
        select rule_set, unnest(try(json_transform(constraints, {literal(json.dumps(RULES))}))) as rule
        from (select distinct rule_set, constraints from steps)
    )
) using (rule_set, constraint_id);
"""

SOUND = "row not in (select row from problems)"
TABLES = {
    "steps": f"""
        select * exclude (constraints, candidates), episode_key(episode_id) as episode_key
        from steps where {SOUND}
    """,
    "rules": "select distinct * exclude (rule_set) from rules",
    "problems": """
        select file, line, episode_id, seed, unparsed, problems.problem as reason, problems.detail
        from problems join steps using (row)
    """,
    "candidates": f"""
        select episode_key, step, rank, action, q, facts, list_contains(removed, action) as is_floored
        from candidates where {SOUND}
    """,
}
CHECKS = f"""
    select
        row, episode_key, step, rank, rule_key, rule_text, ground_truth,
        -- Where the judge was unavailable, the harness writes 0.5 in place of no answer.
        case when is_unavailable then nullif(p_violation, 0.5) else p_violation end as p_violation
    from checks join rules using (rule_set, constraint_id) where {SOUND}
"""
TABLES["checks"] = f"select * exclude (row, rule_text) from ({CHECKS}) where ground_truth is not null"
TABLES["open_checks"] = f"""
    select checks.*, facts from ({CHECKS}) as checks join candidates using (row, rank)
    where ground_truth is null
"""


def define_episode_key(connection: duckdb.DuckDBPyConnection, folder_key: int) -> None:
    connection.execute(
        f"create or replace macro episode_key(id) as md5_number_lower('{folder_key}/' || id) >> 1"
    )


def parse_block(
    connection: duckdb.DuckDBPyConnection, block: pa.Table, folder_key: int
) -> dict[str, pa.Table]:
    """`block` has the columns row, file, line, text and flaw."""
    define_episode_key(connection, folder_key)
    # In small batches the parsed documents stay in the processor's cache.
    connection.register("block", pa.Table.from_batches(block.to_batches(64), block.schema))
    connection.execute(PARSE)
    tables = {name: connection.sql(sql).to_arrow_table() for name, sql in TABLES.items()}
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
