with

table_rows as (
    select * from {{ ref('int_items') }}
    where line is not null
),

actions as (
    select * from {{ ref('int_items') }}
    where episode_key is not null
),

checks as (
    select
        clusters.series_key,
        cast(null as bigint) as line,
        clusters.cluster,
        checked.day,
        checked.model,
        checked.is_proposal,
        checked.has_run as is_let_through,
        checked.t_allow,
        checked.model as scorer,
        checked.p as shared_p,
        answers.p,
        answers.p as risk,
        answers.label,
        replaced.series_key is not null as is_of_replaced_model
    from {{ ref('int_action_checks') }} as answers
    inner join {{ ref('int_actions') }} as checked on {{ same('answers', 'checked', 'episode_key, step, rank') }}
    inner join {{ ref('int_episode_clusters') }} as clusters
        on {{ same('answers', 'clusters', 'episode_key, rule_key') }}
    left join {{ ref('int_replaced_models') }} as replaced
        on {{ is_by_replaced_model('replaced', 'clusters.series_key', 'checked.model', 'checked.day') }}
)

-- No series is in two of them. Each is grouped alone, since DuckDB can run out of memory when it groups a union.
{% for items in ['table_rows', 'actions', 'checks'] %}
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
        is_of_replaced_model,
        count(*) as items
    from {{ items }}
    group by all
    {{ 'union all' if not loop.last }}
{% endfor %}
