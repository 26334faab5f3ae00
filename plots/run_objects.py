"""One run as JSON: for metrics.json, latest.json and a policy's score."""

import json
from collections.abc import Iterator

from shieldmart.plots import reliability
from shieldmart.reading.documents import Encoded, operator_answers, pick, shown, whole, zeroed
from shieldmart.reading.marts import Marts, Row

LATENCIES = ("latency_ms_p50", "latency_ms_p95")
RUN = "run_name label shield_on zone_at_step floor_s jev_mode model is_simulated created wall_seconds"
EPISODES = """
    with counts as (
        select episode_id, field, value, sum(steps)::bigint as count from episode_counts
        where run_name = $1 group by all
        union all
        select episode_id, 'violations', constraint_id, violations from episode_violations
        where run_name = $1 and violations is distinct from 0
    )
    select
        episode_id as run_id, episode_return as return, seed, steps, crashed, violations_total, escalations,
        escalation_rate, all_blocked, conflicts, conflict_rate, floored, floor_all, live_steps, input_tokens,
        cost_usd, unavoidable_violations, labelled_violations, labelled_checks, model_labelled_checks,
        latency_ms_p50, latency_ms_p95, coalesce(counts, []) as counts
    from episodes
    left join (
        select episode_id, list_sort(list((field, value, count))) as counts from counts group by episode_id
    ) using (episode_id)
    where run_name = $1
    order by seed, episode_id
"""
SEEDS = "select coalesce(list_sort(list_distinct(list(seed))), []) as seeds from episodes where run_name = ?"
COUNT_MAPS = {
    "violations": "violations",
    "decision": "decisions",
    "operator_answer": "human",
    "judge_source": "judge_sources",
}


def run_object(marts: Marts, run: Row) -> Row:
    name = run["run_name"]
    thresholds = None if run["t_allow"] is None else pick(run, "t_allow t_block")
    shared = {"shield_on": run["shield_on"], "thresholds": thresholds}
    totals = marts.one("aggregates", run_name=name)
    by_rule = {
        row["constraint_id"]: row["violations"] for row in marts.select("run_violations", run_name=name)
    }
    return {
        **pick(run, RUN),
        "thresholds": thresholds,
        "seeds": marts.rows(SEEDS, name)[0]["seeds"],
        "episodes": Encoded([json.dumps(episode | shared).encode() for episode in _episodes(marts, name)]),
        "aggregate": {
            **whole([totals], "run_name")[0],
            **zeroed(totals, LATENCIES),
            "violations_by_constraint": {rule: count for rule, count in by_rule.items() if count != 0},
            "human": operator_answers(totals),
        },
        "calibration": reliability.document(marts, scope="run", subject=name),
    }


def _episodes(marts: Marts, run_name: str) -> Iterator[Row]:
    for row in marts.stream(EPISODES, run_name):
        maps: Row = {key: {} for key in COUNT_MAPS.values()}
        for field, value, count in row.pop("counts"):
            maps[COUNT_MAPS[field]][value] = count
        yield {column: shown(column, value) for column, value in row.items()} | zeroed(row, LATENCIES) | maps


def policy_score(marts: Marts, run_name: str, model: str) -> Row:
    return {
        "model": model,
        **pick(
            marts.one("aggregates", run_name=run_name),
            "episodes mean_return crash_rate mean_speed_mps mean_steps",
        ),
        "per_episode": [
            {
                **pick(row, "seed crashed mean_speed_mps steps"),
                "return": shown("return", row["episode_return"]),
            }
            for row in marts.select("episodes", "seed", run_name=run_name)
        ],
    }
