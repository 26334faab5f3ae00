"""`shieldmart baseline`: the same labelled checks, put to other judges and stored as predictions."""

import json
from collections import Counter
from collections.abc import Sequence

import duckdb

from shieldmart.errors import ShieldmartError
from shieldmart.judges import Question
from shieldmart.judges.asking import Asking, Job
from shieldmart.judges.service import Service
from shieldmart.notices import note
from shieldmart.store import records
from shieldmart.store.fingerprint import fingerprint
from shieldmart.store.record_format import Row

DATASET = "baseline"

# A stratified sample: one check from each (rule, label) in turn, so that rare violations are included.
SAMPLE = """
    with labelled as (
        select distinct on (rule_text, facts)
            rule_group, rule_text, facts, checks.label, p_violation as p,
            coalesce(model, 'unknown') as judge, is_simulated,
            label_source,
            coalesce(seed::text, 'episode ' || episode_id) as cluster,
            md5($seed || rule_text || facts) as draw
        from episode_checks as checks join runs using (run_name)
        where subject = $experiment and is_current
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


def describe(asking: Asking, checks: Sequence[Row], specs: Sequence[str | Service]) -> None:
    names = ", ".join(spec if isinstance(spec, str) else spec.model for spec in specs)
    note(f"Would put {len(checks):,} checks to {names}.")
    for (group, label), count in sorted(Counter((c["rule_group"], c["label"]) for c in checks).items()):
        note(f"  {group}, {'violation' if label else 'ok'}: {count:,}")
    asking.rehearse(specs, _jobs(checks))


def record_baseline(asking: Asking, checks: Sequence[Row], specs: Sequence[str | Service]) -> None:
    shared = [
        {"line": line, **{name: check[name] for name in ("label", "label_source", "rule_group", "cluster")}}
        for line, check in enumerate(checks, 1)
    ]
    rows = []
    with asking.judges(specs) as judges:
        for name, judge in judges.items():
            challenger = {"judge": name, "role": "challenger", "is_simulated": judge.is_simulated}
            for row, (answer,) in zip(shared, asking.ask_all(judge, _jobs(checks)), strict=True):
                rows.append(row | challenger | answer.columns)

    logged = " + ".join(sorted({check["judge"] for check in checks}))
    own: Row = {"judge": f"{logged} (logged)" if logged in judges else logged, "role": "logged"}
    own["is_simulated"] = any(check["is_simulated"] for check in checks)
    rows += [row | own | {"p": check["p"]} for row, check in zip(shared, checks, strict=True)]
    with records.draft(asking.workspace, "predictions") as folder:
        folder.add("predictions", rows)
        folder.commit(DATASET, records.now(), fingerprint([], rows))


def _jobs(checks: Sequence[Row]) -> list[Job]:
    return [(json.loads(check["facts"]), [Question.about_action(check["rule_text"])]) for check in checks]
