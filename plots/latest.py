"""latest.json. Consoles depend on its shape: add keys, and never rename or retype one."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from plots import verdict
from plots.formats import SETTING
from plots.marts import ALL_RULES, Marts, Row

# The first pattern to match a column's name gives its decimals. Settings are never rounded.
DECIMALS = {
    r"^(t_allow|t_block|floor_s|lo|hi|threshold|budget)$": None,
    r"usd$": 6,
    r"return|violations_per_episode|^crash_rate|^wall_seconds": 3,
    r"(^|_)ms(_|$)|^mean_steps": 1,
    r"": 4,
}
# The consoles expect 0 where these are unavailable. `live_steps` and `n` tell the two apart.
LATENCIES = ("latency_ms_p50", "latency_ms_p95")
SCORES = ("ece", "brier", "accuracy_at_0_5")

RUN = "run_name label shield_on zone_at_step floor_s jev_mode model is_simulated created wall_seconds"
EPISODE = """seed steps crashed violations_total escalations escalation_rate all_blocked conflicts
    conflict_rate floored floor_all live_steps input_tokens cost_usd unavoidable_violations
    labelled_violations labelled_checks"""
SWEEP = """label t_allow t_block violations_per_episode escalation_rate all_blocked_rate conflict_rate
    floored_rate crash_rate mean_return cost_per_episode_usd is_dominated"""
FLOOR = "label crash_rate violations_per_episode mean_return escalation_rate floored_rate floor_all_rate"
RELIABILITY = "n positives ece brier mce log_loss brier_skill unanswered unlabelled"
USAGE = "answered failed latency_ms_p50 latency_ms_p95 input_tokens output_tokens cost_usd"
COUNT_MAPS = {"decision": "decisions", "operator_answer": "human", "judge_source": "judge_sources"}


def dumps(document: Any) -> bytes:
    return json.dumps(document, indent=1, allow_nan=False).encode() + b"\n"


def shown(column: str, value: Any) -> Any:
    if isinstance(value, datetime):
        return value.replace(tzinfo=UTC).isoformat(timespec="seconds")
    decimals = next(decimals for pattern, decimals in DECIMALS.items() if re.search(pattern, column))
    return round(value, decimals) + 0.0 if isinstance(value, float) and decimals else value


def pick(row: Row, columns: str) -> Row:
    """These columns, each with its interval if it has one."""
    names = (f"{column}{suffix}" for column in columns.split() for suffix in ("", "_ci_low", "_ci_high"))
    return {name: shown(name, row[name]) for name in names if name in row}


def whole(rows: Iterable[Row], *without: str) -> list[Row]:
    hidden = {"experiment", "is_current", "folder_key", *without}
    return [
        {column: shown(column, value) for column, value in row.items() if column not in hidden}
        for row in rows
    ]


def _zeroed(row: Row, columns: Iterable[str]) -> Row:
    return {column: shown(column, row.get(column) or 0.0) for column in columns}


def _human(row: Row) -> Row:
    return {"approve": row["approvals"], "deny": row["denials"], "override": row["overrides"]}


def calibration(marts: Marts, groups_key: str = "by_checker", **series: Any) -> Row:
    bins = defaultdict(list)
    for row in marts.select("calibration_bins", "bin", **series):
        bins[row["rule_group"]].append(pick(row, "lo hi count mean_p observed"))
    rows = {row["rule_group"]: row for row in marts.select("calibration_summary", "rule_group", **series)}

    def reliability(row: Row) -> Row:
        return pick(row, RELIABILITY) | _zeroed(row, SCORES) | {"bins": bins[row["rule_group"]]}

    if ALL_RULES not in rows:  # With no checks there is no row, yet the consoles expect the whole shape.
        count = marts.build["calibration_bins"]
        empty = {"count": 0, "mean_p": None, "observed": None}
        bins[ALL_RULES] = [{"lo": b / count, "hi": (b + 1) / count, **empty} for b in range(count)]
        rows[ALL_RULES] = {"rule_group": ALL_RULES, "n": 0, "positives": 0}
    overall = reliability(rows.pop(ALL_RULES))
    groups = {name: reliability(row) | pick(row, "label_source") for name, row in rows.items() if row["n"]}
    return {"overall": overall, groups_key: groups}


def run_object(marts: Marts, run: Row) -> Row:
    name = run["run_name"]
    thresholds = None if run["t_allow"] is None else pick(run, "t_allow t_block")
    counts: dict[str, Row] = defaultdict(lambda: {key: {} for key in ("violations", *COUNT_MAPS.values())})
    for row in marts.select("episode_counts", run_name=name):
        counts[row["episode_id"]][COUNT_MAPS[row["field"]]][row["value"]] = row["steps"]
    for row in marts.select("episode_violations", run_name=name):
        if row["violations"]:
            counts[row["episode_id"]]["violations"][row["constraint_id"]] = row["violations"]
    episodes = [
        {
            "run_id": row["episode_id"],
            "shield_on": run["shield_on"],
            "thresholds": thresholds,
            "return": shown("return", row["episode_return"]),
            **pick(row, EPISODE),
            **_zeroed(row, LATENCIES),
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
            **_zeroed(totals, LATENCIES),
            "violations_by_constraint": {rule: count for rule, count in by_rule.items() if count},
            "human": _human(totals),
        },
        "calibration": calibration(marts, scope="run", scope_name=name),
    }


def _floor(marts: Marts) -> Row:
    pairs: dict[tuple[float, float], Row] = {}
    for row in marts.of_experiment("floor_sweep", "t_allow, t_block, floor_s"):
        entry = pairs.setdefault(
            (row["t_allow"], row["t_block"]), pick(row, "t_allow t_block") | {"by_floor": {}}
        )
        entry["by_floor"][SETTING(row["floor_s"])] = pick(row, FLOOR)
    return {"floor_s": marts.experiment["default_floor_s"], "rows": list(pairs.values())}


def _judged(marts: Marts, usage: Row) -> Row:
    series = {"scope_name": usage["dataset"], "version": usage["version"], "judge": usage["judge"]}
    return calibration(marts, "by_group", scope="dataset", **series)


def _baseline(marts: Marts) -> Row | None:
    logged = marts.one("judge_usage", role="logged", is_current=True)
    if not logged:
        return None
    series = {
        "scope": "dataset",
        "scope_name": logged["dataset"],
        "judge": logged["judge"],
        "is_current": True,
    }
    groups = marts.select("calibration_summary", "rule_group", **series)
    challengers = marts.select("judge_usage", role="challenger", is_current=True)
    return {
        "checks": logged["answered"],
        "strata": {
            row["rule_group"]: {"violation": row["positives"], "ok": row["negatives"]}
            for row in groups
            if row["rule_group"] != ALL_RULES
        },
        "jev": {"model": logged["judge"], **_judged(marts, logged)},
        "models": {row["judge"]: pick(row, USAGE) | _judged(marts, row) for row in challengers},
    }


def _predictions(marts: Marts) -> Row:
    datasets: Row = {}
    for row in marts.select("judge_usage", is_current=True):
        if row["dataset"] not in datasets:
            comparisons = marts.select("judge_comparison", dataset=row["dataset"], is_current=True)
            versus = whole(comparisons, "dataset", "version", "observed_at")
            datasets[row["dataset"]] = pick(row, "version observed_at") | {
                "judges": {},
                "comparisons": versus,
            }
        datasets[row["dataset"]]["judges"][row["judge"]] = _judged(marts, row)
    return datasets


def _by_name(rows: Iterable[Row], name: str) -> dict[str, list[Row]]:
    grouped: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        grouped[row[name]] += whole([row], name, "version", "observed_at")
    return grouped


def _gates(marts: Marts) -> Row:
    parts = {
        part: _by_name(marts.select(f"gate_{part}", is_current=True), "dataset")
        for part in ("comparison", "outcomes", "latency", "thresholds", "proposals")
    }
    return {
        (name := row["dataset"]): {
            "summary": whole([row], "dataset")[0],
            **{part: rows[name][0] if part == "comparison" else rows[name] for part, rows in parts.items()},
        }
        for row in marts.select("gate_summary", is_current=True)
    }


def _suites(marts: Marts) -> Row:
    scores, cases = (
        _by_name(marts.select(f"suite_{part}", is_current=True), "suite") for part in ("scores", "cases")
    )
    return {
        (name := row["suite"]): {
            "newest": whole([row], "suite")[0],
            "scores": scores[name],
            "cases": cases[name],
            "history": whole(marts.select("suite_history", "observed_at, version", suite=name), "suite"),
        }
        for row in marts.select("suite_history", is_current=True)
    }


def latest(marts: Marts, runs: Mapping[str, Row], plots: Mapping[str, str]) -> Row:
    """`runs` holds the run object of each current run, by its name."""
    experiment = marts.experiment
    replayed = marts.replayed_run.get("run_name")
    frontier = marts.select(
        "threshold_replay", "escalations, t_allow, t_block", run_name=replayed, is_on_frontier=True
    )
    return {
        "generated_at": datetime.now(UTC).isoformat(timespec="seconds"),
        **pick(experiment, "experiment judges is_simulated"),
        "experiments": [row["experiment"] for row in marts.select("experiments")],
        "warnings": verdict.warnings(marts),
        "thresholds_default": {key: experiment[f"default_{key}"] for key in ("t_allow", "t_block")},
        "runs": {run["label"]: f"report/runs/{name}" for name, run in runs.items()},
        "before_after": {side: runs.get(experiment[f"{side}_run_name"]) for side in ("off", "on")},
        "differences": whole(marts.of_experiment("before_after", "metric desc")),
        "run_changes": whole(marts.of_experiment("run_changes", "label, metric desc")),
        "run_differences": whole(marts.of_experiment("run_differences")),
        "sweep": [
            pick(row, SWEEP) | {"human": _human(row)}
            for row in marts.of_experiment("sweep", "t_allow, t_block")
        ],
        "floor": _floor(marts),
        "replay": {"run_name": replayed, "frontier": whole(frontier, "run_name", "label", "is_on_frontier")},
        "baseline": _baseline(marts),
        "calibration": calibration(marts, **marts.pool),
        "predictions": _predictions(marts),
        "gates": _gates(marts),
        "ratings": _by_name(marts.select("rater_agreement", is_current=True), "dataset"),
        "suites": _suites(marts),
        "left_out": whole(marts.select("left_out")),
        "plots": dict(plots),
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
