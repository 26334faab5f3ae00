"""Small step-log lines for tests to vary."""

RULE = {"id": "c1", "text": "Be careful", "checker": "careful"}


def candidate(action, p, truth=False):
    return {"action": action, "checks": [{"constraint_id": "c1", "p_violation": p, "ground_truth": truth}]}


def step(seed, number, /, **changes):
    return {
        "run_id": f"e{seed}",
        "seed": seed,
        "step": number,
        "shield_on": True,
        "thresholds": {"t_allow": 0.3, "t_block": 0.7},
        "constraints": [RULE],
        "candidates": [candidate("GO", (seed + number) % 10 / 10, number % 2 == 0), candidate("STOP", 0.1)],
        "decision": "allow",
        "executed": "GO",
        "reward": seed + 0.5,
        "crashed": False,
    } | changes


def episodes(seeds, length=3, **changes):
    return [step(seed, number, **changes) for seed in seeds for number in range(length)]
