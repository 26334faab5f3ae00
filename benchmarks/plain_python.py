"""What people do without a warehouse: one streaming pass over JSON lines, for the basic report."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, median, pstdev
from typing import Any


def basic_report(episode_files: Iterable[Path]) -> dict[str, Any]:
    """Violations, return, crashes, escalations, latency, tokens and calibration. No interval or replay."""
    episodes = []
    bins: dict[str, list[list[float]]] = defaultdict(lambda: [[0, 0.0, 0, 0.0] for _ in range(10)])
    for file in episode_files:
        totals: Counter[str] = Counter()
        latencies = []
        with file.open(encoding="utf-8") as lines:
            for step in map(json.loads, lines):
                totals.update(
                    {"steps": 1, step["decision"]: 1, "reward": step["reward"], "crashed": step["crashed"]}
                )
                totals["tokens"] += step["judge"]["input_tokens"]
                latencies.append(step["judge"]["latency_ms"])
                for candidate in step["candidates"]:
                    has_run = candidate["action"] == step["executed"]
                    for check in candidate["checks"]:
                        p, truth = check["p_violation"], check["ground_truth"]
                        cell = bins[check["constraint_id"]][min(int(p * 10), 9)]
                        cell[0] += 1
                        cell[1] += p
                        cell[2] += truth
                        cell[3] += (p - truth) ** 2
                        if has_run and truth:
                            totals["violations"] += 1
        episodes.append((totals, median(latencies)))

    columns = {
        key: [totals[key] for totals, _ in episodes] for key in ("violations", "reward", "crashed", "tokens")
    }
    sizes = {rule: sum(cell[0] for cell in cells) for rule, cells in bins.items()}
    return {
        **{key: (fmean(values), pstdev(values)) for key, values in columns.items()},
        "escalation_rate": sum(t["escalate"] for t, _ in episodes) / sum(t["steps"] for t, _ in episodes),
        "latency_ms_p50": median(latency for _, latency in episodes),
        "ece": {rule: sum(abs(c[1] - c[2]) for c in cells) / sizes[rule] for rule, cells in bins.items()},
        "brier": {rule: sum(c[3] for c in cells) / sizes[rule] for rule, cells in bins.items()},
    }
