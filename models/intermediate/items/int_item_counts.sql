with

items as (
    select
        series_key,
        line,
        cluster,
        day,
        model,
        is_proposal,
        is_let_through,
        t_allow,
        scorer,
        shared_p,
        p,
        risk,
        label
    from {{ ref('int_items') }}

    union all

    select
        clusters.series_key,
        null as line,
        clusters.cluster,
        actions.day,
        actions.model,
        actions.is_proposal,
        actions.has_run as is_let_through,
        actions.t_allow,
        actions.model as scorer,
        actions.p as shared_p,
        checks.p,
        checks.p as risk,
        checks.label
    from {{ ref('int_action_checks') }} as checks
    inner join {{ ref('int_actions') }} as actions on {{ same('checks', 'actions', 'episode_key, step, rank') }}
    inner join {{ ref('int_episode_clusters') }} as clusters
        on {{ same('checks', 'clusters', 'episode_key, rule_key') }}
)

select
    series_key,
    cluster,
    -- Splits the units in two, in a way that follows no pattern of the file.
    case
        when cluster is null then floor(line * 1.2360679775e0) % 2 = 0
        else ascii(md5(cluster)) % 2 = 0
    end as is_first_half,
    day,
    model,
    is_proposal,
    is_let_through,
    t_allow,
    scorer,
    shared_p,
    risk,
    p,
    label,
    count(*) as items
from items
group by all
