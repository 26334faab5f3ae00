{#
    Reduces an item's scores on several rules to one score, its highest rank, so that thresholds are chosen and bounded
    as for any single score.
#}
{{ keep_by('series_key', 'int_rule_folders') }}

{% set alike = 'series_key, source_group, day, slice, value, label, is_answered, rank_risk' %}

with

folders as (
    select * from {{ due('int_rule_folders') }}
),

ranked as (
    select
        folders.series_key,
        {{ item_columns('scores') }},
        max(ranks.rank_risk) as rank_risk
    from ({{ with_rule_cells(due('int_rule_scores', 'folder_key')) }}) as scores
    inner join folders on scores.folder_key = folders.folder_key and (scores.judge is not distinct from folders.judge)
    inner join {{ due('int_rule_ranks') }} as ranks
        on folders.series_key = ranks.series_key and {{ same('scores', 'ranks', 'rule, cell') }}
    group by all
),

-- The rules that an item breaks are already slices in a dataset. For a log, read them from its checks.
broken_rules as (
    select distinct
        checks.folder_key,
        checks.episode_key,
        checks.step,
        checks.rank,
        rules.constraint_id
    from {{ due('int_checks', 'folder_key') }} as checks
    inner join {{ ref('int_rules') }} as rules on {{ same('checks', 'rules', 'folder_key, rule_key') }}
    where {{ trusted_label('checks') }}
),

sliced as (
    select * from {{ due('int_sliced_items', 'folder_key') }}

    union all

    select
        items.*,
        '(rule)' as slice,
        broken_rules.constraint_id as value
    from {{ due('int_items', 'folder_key') }} as items
    inner join broken_rules on {{ same('items', 'broken_rules', 'folder_key, episode_key, step, rank') }}
),

items as (
    select
        items.series_key,
        items.source_group,
        items.day,
        items.slice,
        items.value,
        items.label,
        items.line,
        items.p is not null as is_answered,
        case when items.label is not null then {{ unit_in_series('items') }} end as cluster_unit,
        ranked.rank_risk,
        strata.weight
    from ({{ by_series('sliced', has_periods=true) }}) as items
    semi join folders on items.series_key = folders.series_key
    left join ranked on items.series_key = ranked.series_key and {{ same_item('items', 'ranked') }}
    inner join {{ due('int_strata') }} as strata
        on {{ is_in_stratum('items', 'strata') }} and strata.population = 'items'
    where items.is_proposal and items.is_in_use
)

-- Identical independent labels share a row, as in int_labelled_scores.
select
    {{ alike }},
    case when label is not null then coalesce(cluster_unit, -min(line) - 1) end as unit,
    case when label is not null and cluster_unit is null then count(*) else 1 end as copies,
    count(*) as items,
    count(label) as labels,
    avg(weight) as weight,
    coalesce(sum(case when label is not null then weight end), 0) as mass
from items
group by {{ alike }}, cluster_unit, case when label is null then sign(weight) else weight end
