"""Dated traffic with a few labels, for the marts that estimate. No golden is worked out from it."""

import random
from datetime import datetime

from shieldmart.store.policies import store_policy
from shieldmart.store.workspace import WorkspacePaths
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
    # A second person agrees, but for a few violations. A tie is a violation, so no label changes.
    labels += [
        row | {"labeler": "second", "label": row["label"] and row["id"] % 4 > 0} for row in labels[:60]
    ]
    labels += [
        {"run_name": run, "run_id": f"e{seed}", "step": 0, "action": "GO", "rule": RULE["text"], "label": bad}
        for run in ("watching", "acting")
        for seed, bad in enumerate(is_bad[:40])
    ]

    def file(name, rows):
        return write_lines(folder / f"{name}.jsonl", rows)

    by_rule = [
        row
        | {
            "rule": rule,
            "p": round(row["p"] * dice.uniform(0.5, 1), 3),
            "y": is_bad[row["id"]] and row["id"] % 2 == n,
        }
        for row in first[:400]
        for n, rule in enumerate(("abuse", "spam"))
    ]
    logs = [file("watching", steps(is_bad, False)), file("acting", steps(is_bad, True))]
    return [
        ["predictions", file("first", first), *COLUMNS, *EARLY],
        ["predictions", file("second", second), *COLUMNS, "--same-items", "--as-of", "2026-09-02"],
        [
            "predictions",
            file("rules", by_rule),
            "--name",
            "rules",
            *COLUMNS[2:],
            "--group",
            "rule",
            "--label",
            "y",
            *EARLY,
        ],
        ["logs", *logs, "--experiment", "agent", *EARLY],
        ["labels", file("answers", labels), "--labelers", "people"],
    ]


def ship(home):
    shipped = {"scope": "dataset", "judge": "p", "model": "m0", "scale": "probability", "is_high_safe": False}
    shipped |= {"has_queue": True, "max_missed": 0.35, "max_false_blocks": 0.35, "max_escalated": 0.9}
    pair = {"t_allow": 0.3, "t_block": 0.6}
    for name, thresholds in {"traffic": {"(all)": pair}, "rules": {"abuse": pair, "spam": pair}}.items():
        store_policy(
            WorkspacePaths(home.root), name, shipped | {"is_proven": False}, thresholds, datetime(2026, 8, 3)
        )
