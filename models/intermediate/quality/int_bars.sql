{# Decides whether each bar passes. `shieldmart check` gives the limits as flags. A suite's limit is always 0. #}

with

limits as (
    {% for bar in [
        'max_crash_rate', 'max_violations_per_episode', 'max_ece', 'max_false_allow_bound', 'min_agreement',
        'min_pass_rate',
    ] %}
        select
            '{{ bar }}' as bar,
            {{ flag(bar, 'cast(null as double)') }} as bar_limit

        union all
    {% endfor %}

    select
        'max_suite_failures' as bar,
        0 as bar_limit
),

evidence as (
    select
        evidence.*,
        case
            when {{ flag('is_observed', 'false') }} then evidence.value
            else coalesce(evidence.value_upper_95, evidence.value)
        end as figure
    from {{ ref('bar_evidence') }} as evidence
    left join {{ ref('experiments') }} as experiments on evidence.subject = experiments.subject
    where evidence.kind != 'runs' or {{ is_asked_about('experiments') }}
)

-- A bar fails if its limit was given but there is no figure to compare with it.
select
    limits.bar as limit_name,
    limits.bar_limit,
    evidence.*,
    coalesce(
        evidence.is_trusted and case
            when evidence.is_lower_better then evidence.figure <= limits.bar_limit
            else evidence.figure >= limits.bar_limit
        end,
        false
    ) as is_held
from limits
left join evidence on limits.bar = evidence.bar
where limits.bar_limit is not null and (evidence.bar is not null or limits.bar != 'max_suite_failures')
