with

sources as (
    select * from {{ ref('int_sources') }}
),

pooled_runs as (
    select * from {{ ref('int_pooled_runs') }}
),

pools as (
    select
        pooled_runs.subject,
        coalesce({{ sorted_list('run_judges.judge', ' + ') }}, 'unknown') as judge,
        max(pooled_runs.created) as observed_at,
        bool_or(pooled_runs.is_simulated) as is_simulated
    from pooled_runs
    inner join {{ ref('int_run_judges') }} as run_judges on pooled_runs.folder_key = run_judges.folder_key
    group by pooled_runs.subject
),

scoped as (
    select
        sources.source_key,
        'run' as scope,
        runs.run_name as subject,
        1 as version,
        coalesce(runs.model, 'unknown') as judge,
        runs.created as observed_at,
        runs.is_current,
        runs.is_simulated
    from sources
    inner join {{ ref('runs') }} as runs on sources.folder_key = runs.folder_key

    union all

    select
        sources.source_key,
        'pooled' as scope,
        pools.subject,
        1 as version,
        pools.judge,
        pools.observed_at,
        true as is_current,
        pools.is_simulated
    from sources
    inner join pooled_runs on sources.folder_key = pooled_runs.folder_key
    inner join pools on pooled_runs.subject = pools.subject

    union all

    select
        sources.source_key,
        'dataset' as scope,
        datasets.subject,
        datasets.version,
        sources.judge,
        datasets.observed_at,
        datasets.is_current,
        sources.is_simulated
    from sources
    inner join {{ ref('datasets') }} as datasets on sources.folder_key = datasets.folder_key
),

grouped as (
    select
        scoped.*,
        case when series.is_of_all_rules then '(all)' else sources.source_group end as rule_group,
        sources.folder_key,
        sources.source_group,
        -- Only pools and datasets get items for a single rule. Doing that for each run too would double the work.
        case
            when series.is_of_all_rules then sources.rule_key is null
            else scoped.scope != 'run'
        end as gives_items,
        inputs.has_policy,
        inputs.fingerprint as inputs
    from scoped
    inner join sources on scoped.source_key = sources.source_key
    inner join {{ ref('int_folder_inputs') }} as inputs on sources.folder_key = inputs.folder_key
    cross join (values (true), (false)) as series (is_of_all_rules)
)

select
    {{ digest(['scope', 'subject', 'version', 'judge', 'rule_group']) }} as series_key,
    *,
    {{ digest(['source_key', 'source_group', 'inputs', 'observed_at', 'is_current', 'is_simulated']) }} as fingerprint
from grouped
where rule_group is not null
