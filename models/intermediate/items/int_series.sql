with

runs as (
    select * from {{ ref('int_run_standings') }}
),

rules as (
    select * from {{ ref('int_rules') }}
),

pooled_runs as (
    select * from {{ ref('int_pooled_runs') }}
),

pools as (
    select
        pooled_runs.experiment,
        coalesce({{ sorted_list('run_judges.judge', ' + ') }}, 'unknown') as judge,
        max(pooled_runs.created) as observed_at,
        bool_or(pooled_runs.is_simulated) as is_simulated
    from pooled_runs
    inner join {{ ref('int_run_judges') }} as run_judges on pooled_runs.folder_key = run_judges.folder_key
    group by pooled_runs.experiment
),

sources as (
    select
        rules.folder_key,
        rules.rule_key,
        'run' as scope,
        runs.run_name as scope_name,
        1 as version,
        coalesce(runs.judges, 'unknown') as judge,
        runs.created as observed_at,
        runs.is_current,
        runs.is_simulated,
        rules.rule_group,
        rules.rule_text
    from rules
    inner join runs on rules.folder_key = runs.folder_key

    union all

    select
        rules.folder_key,
        rules.rule_key,
        'pooled' as scope,
        pools.experiment as scope_name,
        1 as version,
        pools.judge,
        pools.observed_at,
        true as is_current,
        pools.is_simulated,
        rules.rule_group,
        rules.rule_text
    from rules
    inner join pooled_runs on rules.folder_key = pooled_runs.folder_key
    inner join pools on pooled_runs.experiment = pools.experiment

    union all

    select distinct
        folder_key,
        null as rule_key,
        'dataset' as scope,
        dataset as scope_name,
        version,
        judge,
        observed_at,
        is_current,
        coalesce(is_simulated, false) as is_simulated,
        rule_group,
        null as rule_text
    from {{ ref('int_predictions') }}
),

grouped as (
    select
        sources.folder_key,
        sources.rule_key,
        sources.rule_group as source_group,
        sources.scope,
        sources.scope_name,
        sources.version,
        sources.judge,
        case when levels.is_all then '(all)' else sources.rule_group end as rule_group,
        case when not levels.is_all then sources.rule_text end as rule_text,
        sources.observed_at,
        sources.is_current,
        sources.is_simulated
    from sources
    cross join (values (true), (false)) as levels (is_all)
)

select
    *,
    cast(dense_rank() over (order by scope, scope_name, version, judge, rule_group) as bigint) as series_key
from grouped
where rule_group is not null
