"""Dated traffic with a few labels, for the marts that estimate. No golden is worked out from it."""

import random

from tests.support.cli import write_lines
from tests.support.steps import RULE, step

EARLY = ("--as-of", "2026-09-01")
COLUMNS = ("--name", "traffic", "--id", "id", "--p", "p", "--time", "at", "--model-column", "model")


def messages(dice, is_bad, noise):
    """On the last two of its eight days, another model gives higher scores."""
    for id, is_violation in enumerate(is_bad):
        day = 1 + id // 100
        p = 0.15 + 0.5 * is_violation + 0.2 * (day > 6) + dice.uniform(-noise, noise)
        yield {"id": id, "p": round(min(max(p, 0), 1), 2), "at": f"2026-08-0{day}", "model": f"m{day > 6:d}"}


def steps(is_bad, is_on):
    for seed, is_violation in enumerate(is_bad[:60]):
        checks = [{"constraint_id": "c1", "p_violation": 0.9 if is_violation else seed % 3 / 10}]
        is_blocked = is_on and is_violation
        yield step(seed, 0, constraints=[RULE | {"checker": None}], shield_on=is_on) | {
            "candidates": [{"action": "GO", "checks": checks}],
            "decision": "block" if is_blocked else "allow",
            "executed": None if is_blocked else "GO",
            "ts": f"2026-08-0{1 + seed // 20}T12:00:00Z",
        }


def commands(folder):
    dice = random.Random(15)
    is_bad = [dice.random() < 0.2 for _ in range(800)]
    first, second = (list(messages(dice, is_bad, noise)) for noise in (0.3, 0.4))
    labels = [
        {"dataset": "traffic", "version": 1, "id": row["id"], "label": is_bad[row["id"]]}
        for row in first
        if dice.random() < 0.2 + 0.4 * row["p"]
    ]
    labels += [
        {"run_name": run, "run_id": f"e{seed}", "step": 0, "action": "GO", "rule": RULE["text"], "label": bad}
        for run in ("watching", "acting")
        for seed, bad in enumerate(is_bad[:40])
    ]

    def file(name, rows):
        return write_lines(folder / f"{name}.jsonl", rows)

    logs = [file("watching", steps(is_bad, False)), file("acting", steps(is_bad, True))]
    return [
        ["predictions", file("first", first), *COLUMNS, *EARLY],
        ["predictions", file("second", second), *COLUMNS, "--same-items", "--as-of", "2026-09-02"],
        ["logs", *logs, "--experiment", "agent", *EARLY],
        ["labels", file("answers", labels)],
    ]
