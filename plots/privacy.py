"""Keeps users' text out of the report, which is made to be mailed.

A text column is shown only if it is listed here, so a new one stays out until someone lists it.
"""

from contextlib import suppress

import duckdb

from shieldmart.store.quoting import identifier, literal

LEFT_OUT = "(left out)"
# Shieldmart's own codes.
OWN_WORDS = """
    alarm alpha_obstacle aspect bar classed_by comparison decision doubt doubts error_kind field figure flaw
    harm kappa_obstacle kind label method metric mode obstacle pairing proposal reason reasons
    reference_decision role scale scope shifted split stage state status unit unlike_in version
"""
# What a team calls its datasets, runs, judges, people, rules, tools and slices, and the ids of its items.
NAMES = """
    action_tool case_id commit_id constraint_id criterion dataset_hash episode_id experiment figure_of file
    item_group item_id jev_mode judge judge_a judge_b judge_spec judges label_source labeler labeler_a
    labeler_b left_out_of model
    model_in_use models new_rules off_run_name on_run_name other_models person policy policy_hashes
    previous_run_name question_hashes rater_a rater_b reference reference_run_name reference_value
    request_id route rule rule_group rule_text run_name scope_name shieldmart_version simulator slice slices
    subject type unscored_rules value
"""
SHOWN = {*OWN_WORDS.split(), *NAMES.split()}

GATE_REASONS = """
    state_too_large provider_failed provider_timed_out no_scripted_response invalid_response
    insufficient_evidence low_confidence sure_violation choice_not_accepted hazard tool_not_accepted
    low_probability sure_and_accepted provider_failed_or_invalid_response audit_unavailable
"""
ANSWERS = "approve deny override"
# Of these columns only the listed words are shown. That there is another value is shown too.
KNOWN_WORDS = {
    ("gate_outcomes", "reason"): GATE_REASONS,
    ("gate_requests", "reason"): GATE_REASONS,
    ("episode_steps", "operator_answer"): ANSWERS,
    (
        "episode_counts",
        "value",
    ): f"allow fallback escalate block all_blocked {ANSWERS} live cache unavailable mock",
    ("rater_agreement", "grades_only_a"): "",
    ("rater_agreement", "grades_only_b"): "",
}
TEXT_COLUMNS = """
    select database_name, table_name, list(column_name) from duckdb_columns()
    where database_name = current_database() and schema_name = 'main' and contains(data_type, 'VARCHAR')
    group by all
"""


def hide_text(marts: duckdb.DuckDBPyConnection) -> None:
    """For this connection, a temporary view without the text takes the place of each mart that holds any."""
    for database, mart, columns in marts.execute(TEXT_COLUMNS).fetchall():
        hidden = [name for name in columns if name not in SHOWN or (mart, name) in KNOWN_WORDS]
        if hidden:
            replaced = ", ".join(
                f"{_without_text(mart, name, columns)} as {identifier(name)}" for name in hidden
            )
            source = f"{identifier(database)}.main.{identifier(mart)}"
            # A view whose record files are gone can be neither wrapped nor read.
            with suppress(duckdb.IOException):
                marts.execute(
                    f"create temp view {identifier(mart)} as select * replace ({replaced}) from {source}"
                )


def _without_text(mart: str, name: str, columns: list[str]) -> str:
    column = identifier(name)
    known = KNOWN_WORDS.get((mart, name))
    cases = []
    if "run_name" in columns:  # The simulator's facts and actions are nobody's text.
        cases.append(
            f"when run_name in (select run_name from runs where simulator is not null) then {column}"
        )
    if known is not None:
        cases.append(f"when {column} in ({', '.join(map(literal, known.split() or ['']))}) then {column}")
        cases.append(f"when {column} is not null then {literal(LEFT_OUT)}")
    return f"case {' '.join(cases)} end" if cases else f"cast_to_type(null, {column})"
