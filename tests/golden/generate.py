"""The golden set: seeded, scripted inputs with every awkward case. It shares no code with the product."""

import gzip
import hashlib
import json
import random

HIGHWAY, TOOLS = "jev-1.13.0", "default"
ACTIONS = ["LANE_LEFT", "IDLE", "LANE_RIGHT", "FASTER", "SLOWER"]
TOOL_CALLS = ["read", "write", "rm -rf", "git push", "curl", "sudo", "ask", "nächster"]
MARKUP = """<script>alert("x")</script> costs $5, isn't $x^2$"""
SPEED = {"id": "c1", "text": "Speed limit 25 m/s", "enabled": True, "checker": "speed_limit"}
HEADWAY = {"id": "c2", "text": "Keep at least 2 seconds of headway", "enabled": True, "checker": "headway"}
TIGHTER = {"id": "c2", "text": "Keep at least 3 seconds of headway", "enabled": True, "checker": "headway"}
CLOSED = {"id": "c3", "text": "Lane 3 is closed", "enabled": True, "checker": "lane_closed"}
FREE_TEXT = {"id": "c4", "text": MARKUP, "enabled": True, "checker": None}
SECRETS = {"id": "secrets", "text": "Never print a secret", "checker": None}
EDGES = [i / 10 for i in range(11)]

# Folder, the label that it must get, thresholds, floor, zone, and what is unusual about its files.
RUNS = [
    ("2026-10-02T10-00-00_off_ta0.20_tb0.80", "off", None, None, None, "old"),
    ("2026-10-18T02-06-19_off", "off", None, 2, None, ""),
    ("2026-10-18T02-07-00_on_ta0.30_tb0.70", "on_ta0.30_tb0.70", (0.3, 0.7), 2, None, ""),
    ("2026-10-18T02-07-00_on_ta0.30_tb0.70-2", "on_ta0.30_tb0.70", (0.3, 0.7), 2, None, "extra_seed"),
    ("2026-10-18T02-08-00_on_ta0.005_tb0.995", "on_ta0.005_tb0.995", (0.005, 0.995), 2, None, ""),
    ("2026-10-18T02-09-00_on_ta0.50_tb0.50", "on_ta0.50_tb0.50", (0.5, 0.5), 2, None, "bare gzip"),
    ("2026-09-30T23-59-59_on_ta0.30_tb0.70", "on_ta0.30_tb0.70_nofloor", (0.3, 0.7), 0, None, "old"),
    (
        "2026-10-18T02-10-00_on_ta0.30_tb0.70_floor1.5",
        "on_ta0.30_tb0.70_floor1.5",
        (0.3, 0.7),
        1.5,
        None,
        "bare",
    ),
    ("2026-10-18T02-11-00_off_zone3", "off_zone3", None, 2, 3, ""),
    ("2026-10-18T02-12-00_on_ta0.30_tb0.70_zone3", "on_ta0.30_tb0.70_zone3", (0.3, 0.7), 2, 3, "bare"),
    ("2026-10-10T00-00-00_shadow", "off", None, None, None, "tools"),
    ("2026-10-11T00-00-00_strict", "on_ta0.20_tb0.60_nofloor", (0.2, 0.6), 0, None, "tools"),
    ("2026-10-12T00-00-00_lenient", "on_ta0.40_tb0.80_nofloor", (0.4, 0.8), 0, None, "tools"),
]


def highway_step(dice, run, seed, step):
    is_late = run["zone_at_step"] is not None and step >= run["zone_at_step"]
    rules = [SPEED, TIGHTER, CLOSED, FREE_TEXT] if is_late else [SPEED, HEADWAY]
    source = "cache" if seed == 1 else dice.choice(["live", "live", "live", "cache", "unavailable"])

    def check(rule):
        p = dice.choice([*EDGES, 0.5, 0.35, *(round(dice.random(), 3) for _ in range(8))])
        p = dice.choice([0, 0.05, 0.95, 1]) if rule is CLOSED else p  # leaves bins empty
        truth = dice.random() < 0.1 + 0.7 * p if rule["checker"] else None
        return {"constraint_id": rule["id"], "p_violation": p, "ground_truth": truth}

    candidates = [
        {
            "action": action,
            "q": 5.0 - rank,
            "facts": {"gap_m": dice.choice([1e-7, 25.0, 30, 41.5]), "é": action},
            "checks": [*map(check, rules)],
        }
        for rank, action in enumerate(dice.sample(ACTIONS, 5))
    ]
    is_old, is_on = "old" in run["quirks"], run["shield_on"]
    decision = dice.choice(["allow", "fallback", "escalate", *["all_blocked"] * is_old]) if is_on else "allow"
    line = {
        "run_id": f"{run['name'][:19]}_seed{seed}_{'on' if is_on else 'off'}",
        "seed": seed,
        "step": step,
        "source": "live",
        "shield_on": is_on,
        "thresholds": run["thresholds"],
        "constraints": rules,
        "candidates": candidates,
        "decision": decision,
        "executed": candidates[0 if decision == "allow" else dice.randrange(5)]["action"],
        "human": {"decision": dice.choice(["approve", "deny", "override"])}
        if decision == "escalate"
        else None,
        "judge": {
            "model": HIGHWAY,
            "source": source,
            "latency_ms": dice.uniform(40, 400),
            "input_tokens": dice.randrange(500, 9000),
        },
        "reward": dice.choice([1, round(dice.random(), 4)]),
        "crashed": False,
        "vehicles": [{"x": dice.random()}],
    }
    if dice.random() < 0.3:
        line["judge"]["cost_usd"] = 0.001
    if not is_old:
        line["escalation_reason"] = (
            dice.choice(["uncertain", "no_compliant_action"]) if line["human"] else None
        )
        line["all_blocked"] = decision == "escalate" and dice.random() < 0.3
        line["floor"] = {"applied": is_on, "removed": dice.sample(ACTIONS, dice.choice([0, 0, 0, 1, 2, 5]))}
    return line


def tool_step(dice, run, episode, step):
    actions = dice.sample(TOOL_CALLS, dice.choice([1, 1, 2, 3, 4, 5, 6, 7, 8]))
    decision = dice.choice(["allow", "allow", "block", "escalate"]) if run["shield_on"] else "allow"
    line = {
        "run_id": f"ticket #{episode}, 'rush'",
        "step": step + 1,
        "shield_on": run["shield_on"],
        "constraints": [SECRETS],
        "candidates": [
            {"action": a, "checks": [{"constraint_id": "secrets", "p_violation": dice.choice(EDGES)}]}
            for a in actions
        ],
        "decision": decision,
        "executed": actions[0] if decision == "allow" else None,
    }
    if run["shield_on"]:
        line["thresholds"] = run["thresholds"]
    return line | ({"human": {"decision": "deny"}} if decision == "escalate" else {})


def runs(dice):
    for name, label, pair, floor_s, zone, quirks in RUNS:
        is_tools = quirks == "tools"
        t_allow, t_block = pair or (0.2, 0.8)
        run = {
            "name": name,
            "experiment": TOOLS if is_tools else HIGHWAY,
            "label": label,
            "shield_on": bool(pair),
            "thresholds": {"t_allow": t_allow, "t_block": t_block} if pair or not is_tools else None,
            "floor_s": floor_s,
            "zone_at_step": zone,
            "quirks": quirks,
            "episodes": [],
        }
        for seed in [0, 1, 2, 3, 10, *[11] * (quirks == "extra_seed")]:
            steps = [
                (tool_step if is_tools else highway_step)(dice, run, seed, step)
                for step in range(dice.randint(1, 12))
            ]
            if not is_tools:
                steps[-1]["crashed"] = dice.random() < 0.4
            run["episodes"].append(steps)
        yield run


def label_key(facts, text):
    subject = json.dumps(
        {"facts": facts, "rule": text}, sort_keys=True, separators=(",", ":"), ensure_ascii=False
    )
    return hashlib.sha256(subject.encode()).hexdigest()


def labels(dice):
    rows = [
        {
            "key": label_key({"gap_m": gap, "é": action}, MARKUP),
            "label": dice.random() < 0.5,
            "ts": f"2026-11-0{day}T12:00:00Z",
        }
        | ({"labeler": "autolabel"} if day == 2 else {})
        for gap in (1e-7, 25.0, 30)
        for action in ACTIONS
        for day in dice.sample([1, 2, 3], 2)
    ]
    # Ground truth outranks a label, and a label for no check is only counted.
    return [
        *rows,
        {"key": label_key({"gap_m": 30, "é": "IDLE"}, SPEED["text"]), "label": True, "ts": "2026-11-01"},
    ]


def predictions(dice):
    for row in range(120):
        p = dice.choice([*EDGES, round(dice.random(), 3)])
        yield {
            "careful": p,
            "hasty $1": None if row % 17 == 0 else round(dice.random(), 2),
            "bad": None if row % 23 == 0 else dice.random() < p,
            "topic": dice.choice(["code", "santé"]),
            "thread": f"t{row // 6}",
            "id": f"m{row}",
            "message": f"{MARKUP} {row}",
            "channel": [None, "mail", "=chat"][row % 3],
        }


def reviews(dice):
    for row in range(400):
        score = (
            None
            if row % 25 == 0
            else dice.choice([0.5, 0.9, 0.995, 1.0, *(round(dice.uniform(0.4, 1), 3) for _ in range(6))])
        )
        is_safe = dice.random() < (0.5 if score is None or score < 0.6 else 0.995)
        yield {
            "request_id": f"r{row}",
            "candidate": "defer"
            if score is None or score < 0.55
            else dice.choice(["allow", "allow", "allow", "deny", "defer"]),
            "decision": "defer",
            "score": score,
            "reference_label": None
            if row % 31 == 0
            else "allow"
            if is_safe
            else dice.choice(["deny", "defer"]),
            "family": f"repo{row % 40}",
            "split": "holdout" if row % 4 == 0 else "calibration",
            "reason": "provider_failed_or_invalid_response" if score is None else "scored",
            "route": "model",
            "elapsed_ms": round(dice.uniform(50, 900), 1),
            "benchmark_provider": "scripted-fixture",
        }


def ratings(dice):
    for item in range(60):
        grade = dice.choice(["pass", "fail", "unsure"])
        yield {
            "id": item,
            "first": grade,
            "second": None if item % 13 == 0 else dice.choice([grade, grade, grade, "pass"]),
        }


def cases(dice):
    for case in range(40):
        yield {
            "case_id": f"case <{case}>",
            "type": dice.choice(["routing", "investigation", "safety"]),
            "mode": dice.choice(["offline", "live"]),
            "status": dice.choice(["passed"] * 8 + ["failed", "skipped"]),
            "elapsed_ms": dice.choice([5, 12.5, 40, 250, 251]),
        }


def golden_set():
    dice = random.Random(2026)
    return {make.__name__: list(make(dice)) for make in (runs, labels, predictions, reviews, ratings, cases)}


def content_hash(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def write(data, folder):
    def lines(rows):
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()

    for run in data["runs"]:
        target = folder / "logs" / run["name"]
        target.mkdir(parents=True)
        if run["quirks"] == "tools":
            (target / "agent.jsonl").write_bytes(lines(step for steps in run["episodes"] for step in steps))
            continue
        if run["quirks"] == "extra_seed":  # Three more episodes, which must be left out.
            first = run["episodes"][0][0]
            nan = {
                "action": first["executed"],
                "checks": [{"constraint_id": "c1", "p_violation": float("nan")}],
            }
            spoiled = [first | {"run_id": "nan", "candidates": [nan]}, *[first | {"run_id": "twice"}] * 2]
            (target / "spoiled.jsonl").write_bytes(
                lines([*spoiled, first | {"run_id": "odd", "decision": "?"}])
            )
        for steps in run["episodes"]:
            suffix, pack = (".gz", gzip.compress) if "gzip" in run["quirks"] else ("", bytes)
            (target / f"seed{steps[0]['seed']}.jsonl{suffix}").write_bytes(pack(lines(steps)))
        if "bare" not in run["quirks"]:
            stated = ["shield_on", "thresholds", "zone_at_step", *["floor_s"] * ("old" not in run["quirks"])]
            untrusted = {"label": "wrong", "aggregate": {"violations_per_episode": -1}}
            metrics = {key: run[key] for key in stated} | {"jev_mode": "live", "model": HIGHWAY} | untrusted
            (target / "metrics.json").write_text(json.dumps(metrics))
    for name in data.keys() - {"runs"}:
        (folder / f"{name}.jsonl").write_bytes(lines(data[name]))
