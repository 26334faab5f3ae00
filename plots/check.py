"""Pass bars. A bar with no figure to hold it against is broken."""

from collections.abc import Iterator, Mapping

from plots.formats import COUNT, PERCENT, SETTING, TENTHS, UNAVAILABLE, text
from plots.marts import Marts
from shieldmart.workspace import ShieldmartError

DEFAULT_RUN = (
    "select run_name as subject, {} as figure from aggregates semi join reported on run_name = on_run_name"
)
# The join keeps a dataset with no usable row, which then has no figure.
EACH_DATASET = """
    select concat_ws(', ', datasets.dataset, {1}) as subject, {2} as figure
    from datasets left join {0} as mart on datasets.dataset = mart.dataset and mart.is_current
    where datasets.is_current and datasets.kind = '{3}'
"""
OVERALL = (
    "select *, scope_name as dataset from calibration_summary where rule_group = '(all)' and scope = '{}'"
)
FIGURES = {
    "max_crash_rate": DEFAULT_RUN.format("crash_rate"),
    "max_violations_per_episode": DEFAULT_RUN.format("violations_per_episode"),
    "max_ece": f"""
        select experiment as subject, ece as figure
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
    sql = f"with reported as (from experiments where experiment = ?) from ({FIGURES[flag]}) order by subject"
    rows = marts.rows(sql, marts.experiment["experiment"])
    if not rows:
        yield False, f"{bar}: the workspace holds nothing that this bar applies to"
    for row in rows:
        figure = row["figure"]
        is_held = figure is not None and (figure <= limit if flag.startswith("max") else figure >= limit)
        yield is_held, f"{bar}: {UNAVAILABLE if figure is None else f'{figure:.6g}'} for {row['subject']}"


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
