"""Pass bars. A bar is broken where its figure is missing, or rests on what survived of corrupt records."""

from collections.abc import Iterator, Mapping

from plots.formats import COUNT, PERCENT, SETTING, TENTHS, UNAVAILABLE, text
from plots.marts import Marts
from shieldmart.errors import ShieldmartError

# A newer run with no valid episode is not current, and must not hide behind the one that is.
CONTEXT = """
    with reported as (from experiments where experiment = ?),
    latest_runs as (
        from runs semi join reported using (experiment) where not is_retired
        qualify is_current or run_order = max(run_order) over (partition by label)
    ),
    holed_runs as (from latest_runs semi join left_out on kind = 'runs' and source_name = run_name)
"""
DEFAULT_RUN = """
    select run_name as subject, {} as figure,
        (select max(run_name) from holed_runs where holed_runs.label = runs.label) as holed
    from aggregates join runs using (run_name) semi join reported on run_name = on_run_name
"""
# The join keeps a dataset with no usable row, which then has no figure.
EACH_DATASET = """
    select concat_ws(', ', datasets.dataset, {1}) as subject, {2} as figure, source_name as holed
    from datasets left join {0} as mart on datasets.dataset = mart.dataset and mart.is_current
    left join left_out
        on left_out.kind = '{3}' and source_name = datasets.dataset and left_out.version = datasets.version
    where datasets.is_current and datasets.kind = '{3}'
"""
OVERALL = (
    "select *, scope_name as dataset from calibration_summary where rule_group = '(all)' and scope = '{}'"
)
FIGURES = {
    "max_crash_rate": DEFAULT_RUN.format("crash_rate"),
    "max_violations_per_episode": DEFAULT_RUN.format("violations_per_episode"),
    "max_ece": f"""
        select experiment as subject, ece as figure, (select max(run_name) from holed_runs) as holed
        from reported left join ({OVERALL.format("pooled")}) on experiment = scope_name
        union all {EACH_DATASET.format(f"({OVERALL.format('dataset')})", "judge", "ece", "predictions")}
    """,
    "max_false_allow_bound": EACH_DATASET.format("gate_summary", "null", "false_allow_upper_95", "reviews"),
    "min_agreement": EACH_DATASET.format(
        "rater_agreement", "criterion, rater_a, rater_b", "agreement", "ratings"
    ),
}


def check_bars(marts: Marts, limits: Mapping[str, float]) -> None:
    bars = [
        *_suite_bars(marts),
        *(bar for flag, limit in limits.items() for bar in _given_bars(marts, flag, limit)),
    ]
    for is_held, description in bars:
        print(f"{'held  ' if is_held else 'BROKEN'}  {text(description)}")
    if not bars:
        raise ShieldmartError(
            "No bar applies. Import a suite with `import cases`, or give one such as --max-ece."
        )
    if broken := sum(not is_held for is_held, _ in bars):
        raise ShieldmartError(f"Broken: {broken} of {len(bars)} bars.")


def _given_bars(marts: Marts, flag: str, limit: float) -> Iterator[tuple[bool, str]]:
    bar = f"--{flag.replace('_', '-')} {SETTING(limit)}"
    rows = marts.rows(f"{CONTEXT} from ({FIGURES[flag]}) order by subject", marts.experiment["experiment"])
    if not rows:
        yield False, f"{bar}: the workspace holds nothing that this bar applies to"
    for row in rows:
        figure = row["figure"]
        is_held = figure is not None and (figure <= limit if flag.startswith("max") else figure >= limit)
        found = f"{bar}: {UNAVAILABLE if figure is None else f'{figure:.6g}'} for {row['subject']}"
        if row["holed"] is None:
            yield is_held, found
        else:
            yield False, f"{found}; corrupt records were left out of {row['holed']}, see data_quality"


def _suite_bars(marts: Marts) -> Iterator[tuple[bool, str]]:
    for run in marts.select("suite_history", is_current=True):
        newest = {"suite": run["suite"], "is_current": True}
        notes = [f"{COUNT(run['passed'])}/{COUNT(run['total'])} passed", f"{COUNT(run['skipped'])} skipped"]
        if run["offline_failed"]:
            failed = marts.select("suite_cases", mode="offline", status="failed", **newest)
            names = [case["case_id"] + " (too slow)" * case["is_too_slow"] for case in failed]
            notes.append(f"offline cases failed: {', '.join(names[:10])}{', ...' * (len(names) > 10)}")
        for row in marts.select("suite_scores", is_under_bar=True, **newest):
            rate, bar = PERCENT(row["live_pass_rate"]), PERCENT(row["live_bar"])
            notes.append(f"live {row['type']} passes {rate}, under {bar}")
        if run["budgets_breached"]:
            notes.append(
                f"over its time budget at p50 {TENTHS(run['p50_ms'])} ms, p95 {TENTHS(run['p95_ms'])} ms"
            )
        if run["cases_left_out"]:
            notes.append(f"{COUNT(run['cases_left_out'])} left out as corrupt, see data_quality")
        yield run["is_held"], f"suite {run['suite']}: {'; '.join(notes)}"
