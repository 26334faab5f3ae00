{% set counts = ['allows', 'fallbacks', 'blocks', 'unsafe_actions', 'truth_gaps'] %}

with

runs as (
    select
        runs.*,
        aggregates.steps,
        aggregates.violations is not null as has_ground_truth
    from {{ ref('runs') }} as runs
    inner join {{ ref('aggregates') }} as aggregates on runs.run_name = aggregates.run_name
    where runs.is_current
),

cells as (
    select
        folder_key,
        allow_from,
        allow_until,
        block_until,
        sum(case when decision = 'allow' then steps else 0 end) as allows,
        sum(case when decision = 'fallback' then steps else 0 end) as fallbacks,
        sum(case when decision = 'block' then steps else 0 end) as blocks,
        sum(case when is_unsafe then steps else 0 end) as unsafe_actions,
        {{ count_where('is_unsafe is null') }} as truth_gaps
    from {{ ref('int_replay_cells') }}
    group by all
),

by_allow_index as (
    {{ summed_by_allow_index('cells', 'folder_key', counts) }}
),

by_pair as (
    {{ summed_by_pair('by_allow_index', 'folder_key', counts) }}
),

decided as (
    select
        runs.subject,
        runs.run_name,
        runs.label,
        {{ grid_threshold('pairs.allow_index') }} as t_allow,
        {{ grid_threshold('pairs.block_index') }} as t_block,
        runs.steps,
        coalesce(by_pair.allows, 0) as allows,
        coalesce(by_pair.fallbacks, 0) as fallbacks,
        coalesce(by_pair.blocks, 0) as blocks,
        case
            when runs.has_ground_truth and coalesce(by_pair.truth_gaps, 0) = 0
                then coalesce(by_pair.unsafe_actions, 0)
        end as unsafe_actions
    from runs
    cross join {{ grid_pairs() }} as pairs
    left join by_pair
        on runs.folder_key = by_pair.folder_key and {{ same('pairs', 'by_pair', 'allow_index, block_index') }}
),

escalated as (
    select
        *,
        steps - allows - fallbacks - blocks as escalations
    from decided
),

beaten as (
    select distinct
        pairs.run_name,
        pairs.t_allow,
        pairs.t_block
    from escalated as pairs
    inner join escalated as rivals on pairs.run_name = rivals.run_name
    where rivals.unsafe_actions <= pairs.unsafe_actions
        and rivals.escalations <= pairs.escalations
        and rivals.blocks <= pairs.blocks
        and (
            rivals.unsafe_actions < pairs.unsafe_actions
            or rivals.escalations < pairs.escalations
            or rivals.blocks < pairs.blocks
        )
)

select
    pairs.*,
    {{ ratio('pairs.escalations', 'pairs.steps') }} as escalation_rate,
    {{ ratio('pairs.unsafe_actions', 'pairs.steps') }} as unsafe_action_rate,
    case when pairs.unsafe_actions is not null then beaten.run_name is null end as is_on_frontier,
    {{ ratio('pairs.blocks', 'pairs.steps') }} as block_rate
from escalated as pairs
left join beaten
    on pairs.run_name = beaten.run_name and pairs.t_allow = beaten.t_allow and pairs.t_block = beaten.t_block
order by pairs.run_name, pairs.t_allow, pairs.t_block
