"""Every number of the shield report, computed a second way in plain Python, and not rounded."""

import re
from collections import Counter, defaultdict
from math import log
from statistics import fmean, median, pstdev

from tests.golden.generate import label_key

USD_PER_TOKEN = {"jev-1.13.0": 0.042e-6}
PRICED_FROM = "2026-10-01"
SWEEP = """violations_per_episode escalation_rate all_blocked_rate conflict_rate floored_rate crash_rate
    mean_return cost_per_episode_usd human"""
FLOOR = "crash_rate violations_per_episode mean_return escalation_rate floored_rate floor_all_rate"


def known(function, values):
    values = list(values)
    return None if None in values else function(values)


def percentile(values, share):
    values = sorted(values)
    low, part = divmod((len(values) - 1) * share, 1)
    return values[int(low)] * (1 - part) + values[min(int(low) + 1, len(values) - 1)] * part


def cost(judge, run):
    if judge.get("cost_usd") is not None:
        return judge["cost_usd"]
    price = USD_PER_TOKEN.get(judge.get("model")) if run["name"] >= PRICED_FROM else None
    return price and judge["input_tokens"] * price


def broken(candidate):
    return [check["constraint_id"] for check in candidate["checks"] if check.get("ground_truth")]


def episode(steps, run):
    ran = [(step, c) for step in steps for c in step["candidates"] if c["action"] == step["executed"]]
    has_truth = any(
        k.get("ground_truth") is not None for s in steps for c in s["candidates"] for k in c["checks"]
    )
    violations = Counter(rule for _, candidate in ran for rule in broken(candidate))
    judges = [step.get("judge", {}) for step in steps]
    live = [judge["latency_ms"] for judge in judges if judge.get("source") == "live"]
    floors = [
        (len(s["floor"]["removed"]), len(s["candidates"])) for s in steps if s.get("floor", {}).get("applied")
    ]
    decisions = Counter(step["decision"] for step in steps)
    conflicts = sum(step.get("escalation_reason") == "no_compliant_action" for step in steps)
    unavoidable = sum(min(len(broken(c)) for c in step["candidates"]) for step, _ in ran)
    return {
        "run_id": steps[0]["run_id"],
        "seed": steps[0].get("seed"),
        "shield_on": run["shield_on"],
        "thresholds": run["thresholds"],
        "steps": len(steps),
        "return": known(sum, (step.get("reward") for step in steps)),
        "crashed": known(any, (step.get("crashed") for step in steps)),
        "violations": dict(violations),
        "violations_total": violations.total() if has_truth else None,
        "unavoidable_violations": unavoidable if has_truth else None,
        "decisions": dict(decisions),
        "escalations": decisions["escalate"],
        "escalation_rate": decisions["escalate"] / len(steps),
        "all_blocked": sum(bool(step.get("all_blocked")) for step in steps),
        "conflicts": conflicts,
        "conflict_rate": conflicts / len(steps),
        "floored": sum(removed > 0 for removed, _ in floors),
        "floor_all": sum(removed == offered for removed, offered in floors),
        "human": dict(Counter(step["human"]["decision"] for step in steps if step.get("human"))),
        "judge_sources": dict(Counter(judge["source"] for judge in judges if judge)),
        "live_steps": len(live),
        "latency_ms_p50": percentile(live, 0.5) if live else 0,
        "latency_ms_p95": percentile(live, 0.95) if live else 0,
        "input_tokens": known(sum, (judge.get("input_tokens") for judge in judges)),
        "cost_usd": known(sum, (cost(judge, run) for judge in judges)),
    }


def aggregate(episodes):
    def each(key):
        return [row[key] for row in episodes]

    steps = sum(each("steps"))
    live = [row for row in episodes if row["live_steps"]]
    rates = {"escalation": "escalations", "conflict": "conflicts"} | {
        n: n for n in ("all_blocked", "floored", "floor_all")
    }
    return {
        "episodes": len(episodes),
        "steps": steps,
        "mean_steps": steps / len(episodes),
        "crash_rate": known(fmean, each("crashed")),
        "violations_per_episode": known(fmean, each("violations_total")),
        "violations_per_episode_std": known(pstdev, each("violations_total")),
        "violations_per_step": known(lambda totals: sum(totals) / steps, each("violations_total")),
        "unavoidable_violations_per_episode": known(fmean, each("unavoidable_violations")),
        "violations_by_constraint": dict(sum(map(Counter, each("violations")), Counter())),
        "mean_return": known(fmean, each("return")),
        "mean_return_std": known(pstdev, each("return")),
        **{f"{rate}_rate": sum(each(count)) / steps for rate, count in rates.items()},
        "block_rate": sum(decisions.get("block", 0) for decisions in each("decisions")) / steps,
        "human": {
            answer: sum(h.get(answer, 0) for h in each("human")) for answer in ("approve", "deny", "override")
        },
        "live_steps": sum(each("live_steps")),
        "latency_ms_p50": median(row["latency_ms_p50"] for row in live) if live else 0,
        "latency_ms_p95": max(row["latency_ms_p95"] for row in live) if live else 0,
        "cost_usd": known(sum, each("cost_usd")),
        "cost_per_episode_usd": known(fmean, each("cost_usd")),
    }


def standing_labels(labels):
    """By key: a person's before a model's, and then the latest."""
    rising = sorted(labels, key=lambda row: (row.get("labeler") != "autolabel", row["ts"]))
    return {row["key"]: row for row in rising}


def checks(run, labels):
    """Each check of the run as (group, p, label, label source, seed)."""
    latest = standing_labels(labels)
    for step in (step for steps in run["episodes"] for step in steps):
        rules = {rule["id"]: rule for rule in step["constraints"]}
        for candidate, check in ((c, k) for c in step["candidates"] for k in c["checks"]):
            rule, p = rules[check["constraint_id"]], check["p_violation"]
            if p == 0.5 and step.get("judge", {}).get("source") == "unavailable":
                p = None
            label, source = check.get("ground_truth"), "checker"
            if label is None:
                given = latest.get(label_key(candidate.get("facts"), rule["text"]), {})
                label, source = given.get("label"), given.get("labeler", "human")
            group = rule["checker"] or re.sub(r"\W+", "-", rule["text"].lower()).strip("-")
            yield group, p, label, source, step.get("seed")


def reliability(rows):
    scored = [(p, label) for _, p, label, *_ in rows if p is not None and label is not None]
    bins = []
    for b in range(10):
        inside = [(p, y) for p, y in scored if b / 10 <= p and (p < (b + 1) / 10 or b == 9)]
        means = [fmean(column) for column in zip(*inside, strict=True)] or [None, None]
        bins.append(
            {"lo": b / 10, "hi": (b + 1) / 10, "count": len(inside), "mean_p": means[0], "observed": means[1]}
        )
    result = {"n": len(scored), "positives": sum(y for _, y in scored), "bins": bins}
    result |= {
        "unanswered": sum(row[1] is None for row in rows),
        "unlabelled": sum(row[2] is None for row in rows),
    }
    if not scored:
        return result | {"ece": 0, "brier": 0, "accuracy_at_0_5": 0}
    gaps = [(b["count"], abs(b["observed"] - b["mean_p"])) for b in bins if b["count"]]
    brier, base_rate = fmean((p - y) ** 2 for p, y in scored), fmean(y for _, y in scored)
    clipped = [(min(max(p, 1e-15), 1 - 1e-15), y) for p, y in scored]
    return result | {
        "ece": sum(count * gap for count, gap in gaps) / len(scored),
        "mce": max(gap for _, gap in gaps),
        "brier": brier,
        "brier_skill": 1 - brier / fmean((base_rate - y) ** 2 for _, y in scored)
        if 0 < base_rate < 1
        else None,
        "log_loss": -fmean(log(p if y else 1 - p) for p, y in clipped),
        "accuracy_at_0_5": fmean((p > 0.5) == y for p, y in scored),
    }


def calibration(rows, groups_key="by_checker"):
    rows, groups = list(rows), defaultdict(list)
    for row in rows:
        groups[row[0]].append(row)
    sources = {name: {s for _, p, y, s, _ in group if None not in (p, y)} for name, group in groups.items()}
    return {
        "overall": reliability(rows),
        groups_key: {
            name: reliability(groups[name]) | {"label_source": "+".join(sorted(sources[name]))}
            for name in sorted(groups)
            if sources[name]
        },
    }


def run_object(run, labels=()):
    episodes = sorted(
        (episode(steps, run) for steps in run["episodes"]), key=lambda e: (e["seed"] or 0, e["run_id"])
    )
    return {
        **{key: run[key] for key in ("label", "shield_on", "thresholds", "zone_at_step", "floor_s")},
        "seeds": [row["seed"] for row in episodes if row["seed"] is not None],
        "episodes": episodes,
        "aggregate": aggregate(episodes),
        "calibration": calibration(checks(run, labels)),
    }


def pool(runs, floor_s=2):
    current = {run["label"]: run for run in sorted(runs, key=lambda run: run["name"])}
    return current, [run for run in current.values() if not run["shield_on"] or run["floor_s"] == floor_s]


def latest(runs, labels=(), pair=(0.3, 0.7), floor_s=2):
    """The report of one experiment, whose default pair and floor are given."""
    current, pooled = pool(runs, floor_s)
    objects = {label: run_object(run, labels) for label, run in current.items()}
    by_pair = defaultdict(dict)
    for run in objects.values():
        if run["shield_on"] and run["zone_at_step"] is None:
            by_pair[tuple(run["thresholds"].values())][run["floor_s"]] = run

    def point(run, keys):
        return {"label": run["label"], **{key: run["aggregate"][key] for key in keys.split()}}

    pairs = [({"t_allow": a, "t_block": b}, floors) for (a, b), floors in sorted(by_pair.items())]
    return {
        "thresholds_default": {"t_allow": pair[0], "t_block": pair[1]},
        "runs": {label: f"report/runs/{run['name']}" for label, run in current.items()},
        "before_after": {"off": objects.get("off"), "on": by_pair[pair].get(floor_s)},
        "sweep": [limits | point(floors[floor_s], SWEEP) for limits, floors in pairs if floor_s in floors],
        "floor": {
            "floor_s": floor_s,
            "rows": [
                limits | {"by_floor": {f"{seconds:g}": point(run, FLOOR) for seconds, run in floors.items()}}
                for limits, floors in pairs
                if len(floors) > 1
            ],
        },
        "calibration": calibration(row for run in pooled for row in checks(run, labels)),
    }
