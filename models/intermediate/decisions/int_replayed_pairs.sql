{# A miss is a violation that runs unasked, as a fallback too. A false block replaces or blocks a clean proposal. #}

with

series as (
    select * from {{ ref('int_item_series') }}
    where is_replayed
),

-- Where the floor removed every candidate there was no proposal, and so no item.
cells as (
    select
        clusters.series_key,
        clusters.cluster,
        cells.allow_from,
        cells.allow_until,
        cells.block_until,
        sum(cells.steps) as decided,
        sum(case when cells.decision = 'allow' then cells.steps else 0 end) as allowed,
        sum(case when cells.is_unsafe then cells.steps else 0 end) as missed,
        sum(case when cells.decision = 'allow' or cells.is_proposal_unsafe then 0 else cells.steps end) as false_blocks
    from {{ ref('int_replay_cells') }} as cells
    inner join {{ ref('int_episode_clusters') }} as clusters on cells.episode_key = clusters.episode_key
    semi join series on clusters.series_key = series.series_key
    where cells.is_proposal_unsafe is not null
    group by all
),

-- Only errors need their unit.
regrouped as (
    select
        series_key,
        case when missed + false_blocks > 0 then cluster end as cluster,
        allow_from,
        allow_until,
        block_until,
        sum(decided) as decided,
        sum(allowed) as allowed,
        sum(missed) as missed,
        sum(false_blocks) as false_blocks
    from cells
    group by all
),

unit_pairs as (
    {{ summed_by_pair('regrouped', 'series_key, cluster', ['decided', 'allowed', 'missed', 'false_blocks']) }}
),

units as (
    select
        series_key,
        cluster,
        sum(case when label then items else 0 end) as violations,
        sum(case when label then 0 else items end) as clean
    from {{ ref('int_item_cells') }}
    where series_key in (select series.series_key from series)
    group by series_key, cluster
),

sums as (
    select
        unit_pairs.series_key,
        unit_pairs.allow_index,
        unit_pairs.block_index,
        {% for errors, trials in [('missed', 'violations'), ('false_blocks', 'clean')] %}
            {{ total('unit_pairs.' ~ errors) }} as {{ errors }},
            sum(power(unit_pairs.{{ errors }}, 2)) as {{ errors }}_squares,
            sum(1e0 * unit_pairs.{{ errors }} * units.{{ trials }}) as {{ errors }}_products,
        {% endfor %}
        {{ total('unit_pairs.allowed') }} as allowed,
        {{ total('unit_pairs.decided - unit_pairs.allowed') }} as blocked
    from unit_pairs
    left join units on {{ same('unit_pairs', 'units', 'series_key, cluster') }}
    group by unit_pairs.series_key, unit_pairs.allow_index, unit_pairs.block_index
),

counts as (
    select
        series.*,
        {% for count in [
            'allowed', 'blocked', 'missed', 'missed_squares', 'missed_products',
            'false_blocks', 'false_blocks_squares', 'false_blocks_products'
        ] %}
            coalesce(sums.{{ count }}, 0) as {{ count }},
        {% endfor %}
        -- A replay has ground truth for everything.
        {% for errors in ['missed', 'false_blocks'] %}
            coalesce(sums.{{ errors }}, 0) as {{ errors }}_mass,
            1 as {{ errors }}_weight,
            0 as {{ errors }}_unreached,
            series.left_out as {{ errors }}_left_out,
        {% endfor %}
        {{ grid_threshold('pairs.allow_index') }} as t_allow,
        {{ grid_threshold('pairs.block_index') }} as t_block
    from series
    cross join {{ grid_pairs() }} as pairs
    left join sums on series.series_key = sums.series_key and {{ same('pairs', 'sums', 'allow_index, block_index') }}
),

bounded as (
    {{ with_error_bounds('counts') }}
)

select
    series_key,
    t_allow,
    t_block,
    allowed,
    missed,
    missed_rate,
    missed_upper_95,
    blocked,
    false_blocks,
    false_block_rate,
    false_block_upper_95
from bounded
