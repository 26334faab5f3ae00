{% set is_shipped_model = "contains(windows.shipped_models, ' + ' || counts.model || ' + ')" %}

with

windows as (
    select
        windows.*,
        concat(' + ', coalesce(policies.model, ''), ' + ') as shipped_models,
        policies.has_rules
    from {{ ref('int_policy_windows') }} as windows
    inner join {{ ref('policies') }} as policies on windows.policy_key = policies.policy_key
    where windows.last_day is not null
),

-- On the day of shipping, the earlier items may still be another model's.
items as (
    select
        windows.window_key,
        {{ sorted_list(
            'case when counts.day > windows.from_day and not ' ~ is_shipped_model ~ ' then counts.model end', ', '
        ) }} as other_models,
        {{ total('counts.items - counts.answered') }} as unanswered,
        {{ total('case when counts.day > windows.from_day then counts.not_blocked else 0 end') }} as not_blocked
    from ({{ by_series(ref('int_day_units')) }}) as counts
    inner join windows
        on counts.series_key = windows.series_key and counts.day between windows.first_day and windows.last_day
    group by windows.window_key
),

named_rules as (
    select
        windows.window_key,
        cells.rule,
        false as is_shipped
    from windows
    inner join {{ ref('int_rule_folders') }} as folders on windows.series_key = folders.series_key
    inner join {{ ref('int_rule_cells') }} as cells
        on folders.folder_key = cells.folder_key and (folders.judge is not distinct from cells.judge)
    where windows.has_rules and cells.last_day >= windows.first_day

    union distinct

    select
        windows.window_key,
        thresholds.rule,
        true as is_shipped
    from windows
    inner join {{ ref('int_policy_thresholds') }} as thresholds on windows.policy_key = thresholds.policy_key
    semi join {{ ref('int_rule_folders') }} as folders on windows.series_key = folders.series_key
    where windows.has_rules
),

unmatched as (
    select * from named_rules
    qualify count(*) over (partition by window_key, rule) = 1
),

rules as (
    select
        window_key,
        {{ sorted_list('case when is_shipped then rule end', ', ') }} as unscored_rules,
        {{ sorted_list('case when not is_shipped then rule end', ', ') }} as new_rules
    from unmatched
    group by window_key
)

select
    items.*,
    rules.unscored_rules,
    rules.new_rules
from items
left join rules on items.window_key = rules.window_key
