"""Reads simulated runs back from Parquet into the step dicts that the oracle takes."""

import json
from collections import defaultdict

import pyarrow.parquet as pq


def read_run(folder):
    run, rules, steps, candidates, checks = (
        pq.read_table(folder / f"{name}.parquet").to_pylist()
        for name in ("run", "rules", "steps", "candidates", "checks")
    )
    constraints = {
        r["rule_key"]: {"id": r["constraint_id"], "text": r["rule_text"], "checker": r["checker"]}
        for r in rules
    }
    checks_of, candidates_of, episodes = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in checks:
        checks_of[row["episode_key"], row["step"], row["rank"]].append(
            row | {"constraint_id": constraints[row["rule_key"]]["id"]}
        )
    for row in candidates:
        place = row["episode_key"], row["step"]
        candidates_of[place].append(
            row | {"facts": json.loads(row["facts"]), "checks": checks_of[*place, row["rank"]]}
        )
    for row in steps:
        offered = candidates_of[row["episode_key"], row["step"]]
        nested = {
            "run_id": row["episode_id"],
            "constraints": list(constraints.values()),
            "candidates": offered,
            "human": row["operator_answer"] and {"decision": row["operator_answer"]},
            "floor": {
                "applied": row["floor_applied"],
                "removed": [c["action"] for c in offered if c["is_floored"]],
            },
            "judge": row | {"model": row["judge_model"], "source": row["judge_source"]},
        }
        episodes[row["seed"]].append(row | nested)
    thresholds = {key: run[0][key] for key in ("t_allow", "t_block")}
    return run[0] | {"name": folder.name, "thresholds": thresholds, "episodes": list(episodes.values())}
