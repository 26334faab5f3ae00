{#
    The model in use is the one that scored the newest item. Each group of a dataset may use its own model, so a model
    counts as replaced only in the groups where a newer one has followed it.
#}
{% set group = 'series_key, rule_group' %}
{% set newest_first %}
    case when has_times then last_ts end desc, run_order desc, last_file desc, last_line desc, model asc
{% endset %}

with

sources as (
    select * from {{ ref('int_series_sources') }}
    where gives_items
),

folders as (
    select distinct
        series_key,
        folder_key,
        judge
    from sources
),

spans as (
    select
        folders.series_key,
        totals.rule_group,
        totals.model,
        max(totals.last_ts) as last_ts,
        0 as run_order,
        '' as last_file,
        max(totals.last_line) as last_line,
        bool_or(totals.is_appended) as is_in_order
    from {{ ref('int_row_totals') }} as totals
    inner join folders on {{ same('totals', 'folders', 'folder_key, judge') }}
    where totals.is_valid and totals.model is not null
    group by folders.series_key, totals.rule_group, totals.model

    union all

    select
        folders.series_key,
        null as rule_group,
        judges.model,
        judges.last_ts,
        runs.run_order,
        judges.file as last_file,
        judges.last_line,
        true as is_in_order
    from {{ ref('int_run_judges') }} as judges
    inner join folders on judges.folder_key = folders.folder_key
    inner join {{ ref('int_runs') }} as runs on judges.folder_key = runs.folder_key
    where judges.model is not null
),

timed as (
    select
        *,
        count(last_ts) over whole = count(*) over whole as has_times
    from spans
    window whole as (partition by {{ group }})
),

-- A log or an append is in time order. The rows of a single file with no times may be in any order.
compared as (
    select
        *,
        first_value(model) over newest_first as model_in_use,
        has_times or first_value(is_in_order) over newest_first as is_order_known
    from timed
    window newest_first as (partition by {{ group }} order by {{ newest_first }})
),

replaced as (
    select
        sources.series_key,
        sources.source_key,
        compared.model,
        compared.model_in_use,
        compared.is_order_known,
        cast(max(compared.last_ts) as date) as last_day
    from compared
    inner join sources
        on compared.series_key = sources.series_key
            and (sources.scope != 'dataset' or compared.rule_group is not distinct from sources.source_group)
    where compared.model != compared.model_in_use
    group by all
)

select * from replaced

union all

-- An item that names no model is treated as replaced, if it is no later than the replaced models' last day.
select
    series_key,
    source_key,
    null as model,
    model_in_use,
    is_order_known,
    max(last_day) as last_day
from replaced
group by series_key, source_key, model_in_use, is_order_known
