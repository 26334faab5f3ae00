{#
    In a replay, a miss is a violation that runs without a person being asked, whether as the proposal or as a fallback.
    A false block is a clean proposal that is blocked or replaced.
#}

{{ keep_by('series_key', 'int_series_sources', only="scope != 'dataset'") }}

{% set counts = [
    'allowed', 'blocked', 'missed', 'missed_squares', 'missed_products',
    'false_blocks', 'false_blocks_squares', 'false_blocks_products',
] %}

with

series as (
    select * from {{ due('int_item_series') }}
    where is_replayed
),

episodes as (
    select distinct
        sources.series_key,
        sources.scope,
        episodes.episode_key,
        episodes.unit,
        episodes.pooled_unit
    from {{ ref('int_episodes') }} as episodes
    inner join {{ ref('int_series_sources') }} as sources on episodes.folder_key = sources.folder_key
    semi join series on sources.series_key = series.series_key
),

-- Where the floor removed every candidate there was no proposal, and so no item.
cells as (
    select
        episodes.series_key,
        {{ unit_in_series('episodes') }} as unit,
        cells.*,
        case when cells.is_unsafe then cells.steps else 0 end as missed,
        case when cells.decision = 'allow' or cells.is_proposal_unsafe then 0 else cells.steps end as false_blocks
    from {{ due('int_replay_cells', 'folder_key') }} as cells
    inner join episodes on cells.episode_key = episodes.episode_key
    where cells.is_proposal_unsafe is not null
),

-- Only errors are summed by unit, so the other rows drop their unit and merge.
regrouped as (
    select
        series_key,
        case when missed + false_blocks > 0 then unit end as unit,
        allow_from,
        allow_until,
        block_until,
        sum(steps) as decided,
        sum(case when decision = 'allow' then steps else 0 end) as allowed,
        sum(missed) as missed,
        sum(false_blocks) as false_blocks
    from cells
    group by all
),

by_allow_index as (
    {{ summed_by_allow_index('regrouped', 'series_key, unit', ['decided', 'allowed', 'missed', 'false_blocks']) }}
),

units as (
    select
        series_key,
        unit,
        sum(case when label then items else 0 end) as violations,
        sum(case when label then 0 else items end) as clean
    from {{ due('int_weighted_scores') }}
    where series_key in (select series.series_key from series)
    group by series_key, unit
),

-- As t_block falls, each cell adds errors to its unit. Compute what that adds to the square of the unit's errors.
increments as (
    select
        by_allow_index.*,
        {% for errors, trials in [('missed', 'violations'), ('false_blocks', 'clean')] %}
            {% set added = 'by_allow_index.' ~ errors %}
            {{ added }} * (2 * (sum({{ added }}) over so_far) - {{ added }}) as {{ errors }}_squares,
            {{ added }} * units.{{ trials }} as {{ errors }}_products,
        {% endfor %}
        by_allow_index.decided - by_allow_index.allowed as blocked
    from by_allow_index
    left join units on {{ same('by_allow_index', 'units', 'series_key, unit') }}
    window so_far as (
        partition by by_allow_index.series_key, by_allow_index.unit, by_allow_index.allow_index
        order by by_allow_index.block_until desc rows unbounded preceding
    )
),

of_all_units as (
    select
        series_key,
        allow_index,
        {% for count in counts %}
            sum({{ count }}) as {{ count }},
        {% endfor %}
        block_until
    from increments
    group by series_key, allow_index, block_until
),

sums as (
    {{ summed_by_pair('of_all_units', 'series_key', counts) }}
),

counts as (
    select
        series.*,
        {% for count in counts %}
            coalesce(sums.{{ count }}, 0) as {{ count }},
        {% endfor %}
        -- A replay has ground truth for everything.
        {% for errors in ['missed', 'false_blocks'] %}
            coalesce(sums.{{ errors }}, 0) as {{ errors }}_mass,
            1 as {{ errors }}_weight,
            0 as {{ errors }}_unreached,
            series.left_out as {{ errors }}_left_out,
        {% endfor %}
        cast(pairs.allow_index + 1 as int) as allow_place,
        cast(pairs.block_index + 1 as int) as block_place,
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
    allow_place,
    block_place,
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
