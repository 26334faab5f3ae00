with

-- An unanswered row is neither allowed nor blocked at any pair.
cells as (
    select
        dataset,
        version,
        observed_at,
        is_current,
        judge,
        label,
        coalesce({{ allowed_from('p') }}, {{ grid_points() }}) as allowed_from,
        coalesce({{ blocked_until('p') }}, 0) as blocked_until,
        count(*) as predictions
    from {{ ref('int_predictions') }}
    group by all
),

decided as (
    select
        cells.*,
        pairs.*,
        case when pairs.allow_index >= cells.allowed_from then cells.predictions else 0 end as allows,
        case when pairs.block_index < cells.blocked_until then cells.predictions else 0 end as blocks
    from cells
    cross join {{ grid_pairs() }} as pairs
)

select
    dataset,
    version,
    judge,
    {{ grid_threshold('allow_index') }} as t_allow,
    {{ grid_threshold('block_index') }} as t_block,
    observed_at,
    is_current,
    {{ total('predictions') }} as predictions,
    {{ total('allows') }} as allows,
    {{ total('blocks') }} as blocks,
    {{ total('predictions - allows - blocks') }} as escalations,
    {{ total('case when label then allows when not label then 0 end') }} as violations_allowed,
    {{ total('case when label then 0 when not label then blocks end') }} as compliant_blocked
from decided
group by dataset, version, judge, allow_index, block_index, observed_at, is_current
order by dataset, version, judge, t_allow, t_block
