{#
    Counts the items and the labels at each level, from which int_strata finds the weights. It does so for each
    population that has a rate: all items, those let through, those of one day, and the checks of the calibration.
#}
{{ keep_by('series_key', 'int_series_sources') }}

{% set place = 'series_key, scope, rule_group, day, is_proposal, is_let_through, level' %}
{% set sums = padded({
    'items': total('items'), 'labels': total('labels'), 'violations': total('violations'), 'sum_p': 'sum(sum_p)',
    'scored': total('scored'), 'unanswered': total('unanswered'),
    'lowest_cell': 'min(lowest_cell)', 'highest_cell': 'max(highest_cell)',
}, {}) %}

with

counts as (
    select
        {{ place }},
        concat(part, period) as part,
        is_answered,
        items,
        0 as labels,
        0 as violations,
        coalesce(sum_p, items) as sum_p,
        case when is_answered and is_in_use then items else 0 end as scored,
        case when not is_answered and is_in_use then items else 0 end as unanswered,
        case when is_in_use then lowest_cell end as lowest_cell,
        case when is_in_use then highest_cell end as highest_cell
    from ({{ by_series(ref('int_level_counts'), has_periods=true) }})

    union all

    select
        {{ place }},
        concat(part, period) as part,
        cell is not null as is_answered,
        uncounted as items,
        case when label is null then 0 else items end as labels,
        case when label then items else 0 end as violations,
        coalesce(sum_p, items) * uncounted / items as sum_p,
        case when cell is not null and is_in_use then uncounted else 0 end as scored,
        case when cell is null and is_in_use then uncounted else 0 end as unanswered,
        case when is_in_use then cell end as lowest_cell,
        case when is_in_use then cell end as highest_cell
    from ({{ by_series(ref('int_labelled_scores'), has_periods=true) }})
    where slice is null
),

totals as (
    select
        {{ place }},
        part,
        is_answered,
        {{ sums }}
    from counts
    group by all
),

check_counts as (
    select
        folder_key,
        source_key,
        rule_key,
        part,
        level,
        label_source,
        is_model_label,
        sum(checks) as checks
    from {{ due('int_check_sums', 'folder_key') }}
    where bin is not null
    group by all
),

-- A run's checks cover every candidate. Skip a rule with no checker or ground truth, unless it has some labels.
run_checks as (
    select
        sources.series_key,
        {{ check_part('sources', 'sums') }} as part,
        sums.level,
        sums.checks,
        case when sums.label_source is null or sums.is_model_label then 0 else sums.checks end as labels
    from check_counts as sums
    inner join {{ due('int_series_sources') }} as sources on {{ same('sums', 'sources', 'folder_key, source_key') }}
    inner join {{ ref('int_rules') }} as rules on {{ same('sums', 'rules', 'folder_key, rule_key') }}
    qualify
        bool_or(rules.is_scored or sums.label_source is not null)
            over (partition by sources.series_key, sources.source_group)
)

{% for population, is_member in populations() + [("'checks'", "scope = 'dataset' and is_answered")] %}
    select
        series_key,
        {{ population }} as population,
        part,
        level,
        {{ sums }}
    from totals
    where {{ is_member }}
    group by all

    union all
{% endfor %}

select
    series_key,
    'checks' as population,
    part,
    level,
    {{ total('checks') }} as items,
    {{ total('labels') }} as labels,
    null as violations,
    null as sum_p,
    null as scored,
    null as unanswered,
    null as lowest_cell,
    null as highest_cell
from run_checks
group by series_key, part, level
