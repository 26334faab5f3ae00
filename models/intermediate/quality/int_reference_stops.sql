{{ config(meta={'follows': 'reference'}) }}

with

pairs as (
    select * from {{ ref('int_reference_pairs') }}
    where obstacle is null and kind = 'predictions' and {{ reference() }} is not null
),

-- Each side has its own scores. Both use the reference's thresholds, unless --refit gives the candidate its own.
sides as (
    {% for is_candidate, scored in [('false', 'reference_key'), ('true', 'series_key')] %}
        select
            concat({{ is_candidate }}, ' ', figure_of) as side,
            {{ scored }} as scored_key,
            case when {{ is_candidate }} and is_refit then series_key else reference_key end as fitted_key,
            case when not ({{ is_candidate }} and is_refit) then policy_key end as policy_key
        from pairs
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Two versions on different scales are compared by their probabilities.
scales as (
    select
        sides.*,
        scored.judge,
        scored.scale,
        scored.is_high_safe,
        fitted.scale as fitted_scale,
        fitted.is_high_safe as is_fitted_high_safe,
        scored.scale = fitted.scale and scored.is_high_safe = fitted.is_high_safe as is_alike,
        coalesce(policies.has_rules, fitted.rules > 0) as has_rules,
        coalesce(policies.has_queue, fitted.has_queue) as has_queue,
        versions.folder_key
    from sides
    inner join {{ ref('recommendations') }} as scored on sides.scored_key = scored.series_key
    inner join {{ ref('recommendations') }} as fitted on sides.fitted_key = fitted.series_key
    inner join {{ ref('int_prediction_versions') }} as versions on {{ same('scored', 'versions', 'subject, version') }}
    left join {{ ref('policies') }} as policies on sides.policy_key = policies.policy_key
),

thresholds as (
    {% for relation, condition in [
        ('int_policy_thresholds', 'scales.policy_key = thresholds.policy_key'),
        ('int_best_thresholds', 'scales.policy_key is null and scales.fitted_key = thresholds.series_key'),
    ] %}
        select
            scales.side,
            {% for risk in ['allow_risk', 'block_risk'] %}
                case
                    when scales.is_alike then thresholds.{{ risk }}
                    else {{ risk_as_probability(
                        'thresholds.' ~ risk, 'scales.fitted_scale', 'scales.is_fitted_high_safe'
                    ) }}
                end as {{ risk }},
            {% endfor %}
            thresholds.rule
        from scales
        inner join {{ ref(relation) }} as thresholds on {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

scores as (
    select
        scales.side,
        scales.has_queue,
        {{ item_columns('scores') }},
        scores.rule,
        case
            when scales.is_alike then scores.risk
            else {{ risk_as_probability('scores.risk', 'scales.scale', 'scales.is_high_safe') }}
        end as risk
    from {{ ref('int_scores') }} as scores
    inner join scales
        on {{ same('scores', 'scales', 'folder_key, judge') }} and scales.has_rules = (scores.rule != '(all)')
    where {{ reference() }} is not null
),

stopped as (
    {{ stopped_items('scores', 'thresholds', 'side') }}
)

select
    side,
    line,
    decision
from stopped
