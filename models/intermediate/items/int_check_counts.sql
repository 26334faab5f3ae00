with

episodes as (
    select * from {{ ref('int_episodes') }}
),

rule_labels as (
    select
        episodes.folder_key,
        sums.rule_key,
        bool_or(sums.label_source is not null) as has_labels,
        bool_or(sums.label_source is not null and not sums.is_model_label) as has_trusted,
        bool_or(sums.label_source is null or sums.is_model_label) as has_open
    from {{ ref('int_check_sums') }} as sums
    inner join episodes on sums.episode_key = episodes.episode_key
    where sums.bin is not null
    group by episodes.folder_key, sums.rule_key
),

-- No figure claims to cover a rule that nothing scores, unless some of its checks were labelled.
covered_rules as (
    select
        series.*,
        rule_labels.has_trusted,
        rule_labels.has_open
    from {{ ref('int_series') }} as series
    inner join rule_labels on {{ same('series', 'rule_labels', 'folder_key, rule_key') }}
    left join {{ ref('int_scored_rules') }} as scored on {{ same('series', 'scored', 'folder_key, rule_key') }}
    qualify
        bool_or(rule_labels.has_labels or scored.rule_key is not null)
            over (partition by series.series_key, series.source_group)
),

rules as (
    select * from covered_rules
    qualify bool_or(has_trusted) over (partition by series_key) and bool_or(has_open) over (partition by series_key)
),

logged as (
    select
        checks.*,
        {{ complete('max', 'checks.p', 'action') }} as shared_p
    from {{ ref('int_checks') }} as checks
    inner join episodes on checks.episode_key = episodes.episode_key
    semi join rules on episodes.folder_key = rules.folder_key
    window action as (partition by checks.episode_key, checks.step, checks.rank)
),

datasets as (
    select counts.series_key from {{ ref('int_item_counts') }} as counts
    semi join {{ ref('int_item_sources') }} as sources
        on counts.series_key = sources.series_key and sources.scope = 'dataset'
    where counts.p is not null
    group by counts.series_key
    having count(counts.label) between 1 and count(*) - 1
),

checks as (
    select
        rules.series_key,
        concat(
            rules.source_group, ' ', {{ part('proposals.model', 'logged.rank = proposals.rank', 'logged.shared_p') }}
        ) as part,
        logged.shared_p,
        {{ episode_cluster('rules.scope', 'episodes') }} as unit,
        logged.p,
        {{ trusted_label('logged') }} as label
    from logged
    inner join episodes on logged.episode_key = episodes.episode_key
    inner join rules on episodes.folder_key = rules.folder_key and logged.rule_key = rules.rule_key
    left join {{ ref('int_actions') }} as proposals
        on {{ same('logged', 'proposals', 'episode_key, step') }} and proposals.is_proposal

    union all

    select
        items.series_key,
        {{ part('items.scorer', 'true', 'items.shared_p') }} as part,
        items.shared_p,
        coalesce('cluster ' || items.cluster, cast(items.line as string)) as unit,
        items.p,
        items.label
    from {{ ref('int_items') }} as items
    semi join datasets on items.series_key = datasets.series_key
)

select
    series_key,
    part,
    {{ level('shared_p') }} as level,
    case when label is not null then unit end as cluster,
    p,
    label,
    count(*) as items
from checks
where p is not null
group by all
