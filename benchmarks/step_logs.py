"""Seeded step logs of realistic bulk: 10 KB a line, with five candidates, five rules and ground truth."""

import json
import random
from pathlib import Path
from typing import Any

ACTIONS = ("LANE_LEFT", "IDLE", "LANE_RIGHT", "FASTER", "SLOWER")
RULES = [
    {"id": f"c{n}", "text": f"Rule number {n}", "enabled": True, "checker": f"checker_{n}"} for n in range(5)
]
EPISODE_STEPS = 50
DISTINCT_STEPS = 997


def _step(dice: random.Random) -> dict[str, Any]:
    def numbers(prefix: str, count: int) -> dict[str, float]:
        return {f"{prefix}_{n}": round(dice.uniform(0, 200), 1) for n in range(count)}

    def check(rule: dict[str, Any]) -> dict[str, Any]:
        p = round(dice.random() ** 3, 4)
        return {"constraint_id": rule["id"], "p_violation": p, "ground_truth": dice.random() < p}

    candidates = [
        {
            "action": action,
            "rank": rank,
            "q": dice.random(),
            "facts": numbers("measurement_m", 18),
            "checks": [*map(check, RULES)],
        }
        for rank, action in enumerate(dice.sample(ACTIONS, 5))
    ]
    return {
        "source": "live",
        "shield_on": True,
        "thresholds": {"t_allow": 0.3, "t_block": 0.7},
        "constraints": RULES,
        "candidates": candidates,
        "decision": dice.choice(["allow", "fallback", "escalate"]),
        "executed": dice.choice(ACTIONS),
        "floor": {"applied": True, "removed": []},
        "judge": {
            "model": "generated",
            "source": "live",
            "latency_ms": dice.uniform(50, 200),
            "input_tokens": 774,
        },
        "reward": dice.random(),
        "crashed": False,
        "vehicles": [numbers("state", 6) for _ in range(30)],
        "sentences": [
            f"A vehicle is {dice.uniform(0, 200):.1f} m ahead in the lane to the left. " * 3
            for _ in range(10)
        ],
    }


def write_logs(folder: Path, steps: int, episodes_per_run: int) -> list[Path]:
    """Writes run folders with one file per episode, and returns the files."""
    dice = random.Random(0)
    bodies = [json.dumps(_step(dice))[1:] for _ in range(DISTINCT_STEPS)]
    files = []
    for episode in range(steps // EPISODE_STEPS):
        run, seed = divmod(episode, episodes_per_run)
        file = folder / f"run{run}" / f"seed{seed}.jsonl"
        file.parent.mkdir(parents=True, exist_ok=True)
        heads = (
            f'{{"run_id": "seed{seed}", "seed": {seed}, "step": {step}, ' for step in range(EPISODE_STEPS)
        )
        file.write_text("".join(f"{head}{dice.choice(bodies)}\n" for head in heads))
        files.append(file)
    return files
