with

series as (
    select
        {{ series_columns('series') }},
        bool_or(series.is_simulated) as is_simulated,
        {{ sorted_list("case when series.rule_group != '(all)' then sources.rule_text end", ' | ') }} as rule_text,
        max(sources.scale) as scale,
        max(sources.least_fineness) as least_fineness,
        bool_or(coalesce(versions.is_high_safe, false)) as is_high_safe,
        bool_or(versions.doubtful_labels is not null) as has_doubtful_labels,
        bool_or(sources.is_baseline) as is_baseline,
        {{ total('sources.checks') }} as checks,
        {{ total('sources.checks - sources.answered') }} as unanswered_checks
    from {{ ref('int_series_sources') }} as series
    inner join {{ ref('int_sources') }} as sources on series.source_key = sources.source_key
    left join {{ ref('int_prediction_versions') }} as versions on sources.folder_key = versions.folder_key
    group by all
),

rules as (
    select distinct
        series_key,
        rules
    from {{ ref('int_rule_folders') }}
)

select
    series.*,
    coalesce(rules.rules, 0) as rules,
    -- Picking the best of several judges favours a lucky one, so divide the 5% significance level among them
    -- (Bonferroni).
    0.05e0 / count(*) over (partition by series.scope, series.subject, series.version, series.rule_group)
        as bound_risk
from series
left join rules on series.series_key = rules.series_key
