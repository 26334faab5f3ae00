"""`shieldmart baseline`: the same labelled checks, put to other judges and stored as predictions."""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import click
import duckdb

from runner.judges.chat import prompt
from runner.judges.custom import CustomJudge
from runner.sim.facts import Facts
from shieldmart.errors import ShieldmartError
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.workspace import Workspace

DATASET = "baseline"
Row = dict[str, Any]
Ask = Callable[[Facts, str], Row]

# One check from each (rule, label) in turn, so that rare violations are there to be found.
SAMPLE = """
    with labelled as (
        select distinct on (rule_text, facts)
            rule_group, rule_text, facts, checks.label, p_violation as p,
            coalesce(model, 'unknown') as judge, is_simulated,
            case when ground_truth is null then 'labels' else 'checker' end as label_source,
            coalesce(seed::text, run_name || '/' || episode_id) as cluster,
            md5($seed || rule_text || facts) as draw
        from episode_checks as checks join runs using (run_name)
        where experiment = $experiment and is_current
            and checks.label is not null and p_violation is not null and facts != '{}' and json_valid(facts)
        order by run_order desc, episode_id, step, rank
    )
    from labelled
    order by row_number() over (partition by rule_group, label order by draw), draw
    limit $size
"""


def draw_sample(marts: duckdb.DuckDBPyConnection, experiment: str | None, size: int, seed: int) -> list[Row]:
    parameters = {"experiment": experiment, "size": size, "seed": str(seed)}
    checks: list[Row] = marts.sql(SAMPLE, params=parameters).to_arrow_table().to_pylist()
    if not checks:
        raise ShieldmartError(
            "No current run has a labelled check with facts. Record a run, and build the marts."
        )
    return checks


def describe(checks: Sequence[Row], judges: Sequence[str]) -> None:
    click.echo(f"Would put {len(checks):,} checks to {', '.join(judges)}. Nothing was sent or stored.")
    for (group, label), count in sorted(Counter((c["rule_group"], c["label"]) for c in checks).items()):
        click.echo(f"  {group}, {'violation' if label else 'ok'}: {count:,}")
    click.echo(f"\nThe first prompt:\n{prompt(json.loads(checks[0]['facts']), checks[0]['rule_text'])}")


def asking(judge: CustomJudge) -> Ask:
    def ask(facts: Facts, rule_text: str) -> Row:
        started = time.perf_counter()
        (p,) = judge.check(facts, [rule_text])
        return {
            "p": p,
            "latency_ms": (time.perf_counter() - started) * 1000,
            "is_simulated": judge.is_simulated,
        }

    return ask


def record_baseline(
    workspace: Workspace,
    checks: Sequence[Row],
    judges: Mapping[str, Ask],
    concurrency: int,
    progress: Callable[[str], None],
) -> None:
    shared = [
        {"line": line, **{name: check[name] for name in ("label", "label_source", "rule_group", "cluster")}}
        for line, check in enumerate(checks, 1)
    ]
    logged = " + ".join(sorted({check["judge"] for check in checks}))
    own: Row = {"judge": f"{logged} (logged)" if logged in judges else logged, "role": "logged"}
    own["is_simulated"] = any(check["is_simulated"] for check in checks)
    rows = [row | own | {"p": check["p"]} for row, check in zip(shared, checks, strict=True)]

    subjects = [json.loads(check["facts"]) for check in checks], [check["rule_text"] for check in checks]
    with ThreadPoolExecutor(concurrency) as pool:
        for name, ask in judges.items():
            for row, answer in zip(shared, pool.map(ask, *subjects), strict=True):
                rows.append(row | {"judge": name, "role": "challenger"} | answer)
                if row["line"] % 10 == 0 or row["line"] == len(shared):
                    progress(f"{name} [{row['line']}/{len(shared)}]")
    with records.draft(workspace, "predictions") as folder:
        folder.add("predictions", rows)
        folder.commit(DATASET, records.now(), fingerprint([], rows))
