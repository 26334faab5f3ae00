"""One run as JSON: for metrics.json, latest.json and a policy's score."""

from collections import defaultdict

from plots import reliability
from plots.documents import operator_answers, pick, shown, whole, zeroed
from plots.marts import Marts, Row

LATENCIES = ("latency_ms_p50", "latency_ms_p95")
RUN = "run_name label shield_on zone_at_step floor_s jev_mode model is_simulated created wall_seconds"
EPISODE = """seed steps crashed violations_total escalations escalation_rate all_blocked conflicts
    conflict_rate floored floor_all live_steps input_tokens cost_usd unavoidable_violations
    labelled_violations labelled_checks model_labelled_checks"""
COUNT_MAPS = {"decision": "decisions", "operator_answer": "human", "judge_source": "judge_sources"}


def run_object(marts: Marts, run: Row) -> Row:
    name = run["run_name"]
    thresholds = None if run["t_allow"] is None else pick(run, "t_allow t_block")
    counts: dict[str, Row] = defaultdict(lambda: {key: {} for key in ("violations", *COUNT_MAPS.values())})
    for row in marts.select("episode_counts", run_name=name):
        counts[row["episode_id"]][COUNT_MAPS[row["field"]]][row["value"]] = row["steps"]
    for row in marts.select("episode_violations", run_name=name):
        if row["violations"] != 0:
            counts[row["episode_id"]]["violations"][row["constraint_id"]] = row["violations"]
    episodes = [
        {
            "run_id": row["episode_id"],
            "shield_on": run["shield_on"],
            "thresholds": thresholds,
            "return": shown("return", row["episode_return"]),
            **pick(row, EPISODE),
            **zeroed(row, LATENCIES),
            **counts[row["episode_id"]],
        }
        for row in marts.select("episodes", "seed, episode_id", run_name=name)
    ]
    totals = marts.one("aggregates", run_name=name)
    by_rule = {
        row["constraint_id"]: row["violations"] for row in marts.select("run_violations", run_name=name)
    }
    return {
        **pick(run, RUN),
        "thresholds": thresholds,
        "seeds": list(dict.fromkeys(episode["seed"] for episode in episodes if episode["seed"] is not None)),
        "episodes": episodes,
        "aggregate": {
            **whole([totals], "run_name")[0],
            **zeroed(totals, LATENCIES),
            "violations_by_constraint": {rule: count for rule, count in by_rule.items() if count != 0},
            "human": operator_answers(totals),
        },
        "calibration": reliability.document(marts, scope="run", scope_name=name),
    }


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
