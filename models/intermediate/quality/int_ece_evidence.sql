with

calibration as (
    select
        *,
        -- If some labels are missing or were made by a model, estimate the ECE of all checks from the trusted labels.
        is_partly_labelled or model_labelled > 0 as is_weighted,
        is_weighted and weighted_ece is not null as is_estimated
    from {{ ref('calibration_summary') }}
    where is_current
),

-- Rules with no checker or ground truth. Their checks do not count as lacking labels, unless some were labelled.
unscored as (
    select
        calibration.subject,
        {{ sorted_list('calibration.rule_group', ', ') }} as rule_groups,
        {{ total('case when calibration.n = 0 then calibration.unlabelled else 0 end') }} as never_labelled
    from calibration
    anti join {{ ref('int_rules') }} as rules
        on calibration.subject = rules.subject and calibration.rule_group = rules.rule_group and rules.is_scored
    where calibration.scope = 'pooled' and calibration.rule_group != '(all)'
    group by calibration.subject
),

overall as (
    select
        calibration.*,
        calibration.unlabelled - coalesce(unscored.never_labelled, 0) as lacking_labels,
        unscored.rule_groups as unscored_rules
    from calibration
    left join unscored on calibration.subject = unscored.subject and calibration.scope = 'pooled'
    where calibration.rule_group = '(all)'
)

select
    overall.scope,
    overall.subject,
    overall.judge,
    overall.is_simulated,
    overall.is_estimated,
    overall.units,
    overall.checks,
    overall.unanswered,
    overall.lacking_labels as unlabelled,
    overall.n as labelled,
    overall.model_labelled,
    overall.unscored_rules,
    case when overall.is_estimated then overall.weighted_ece else overall.ece end as ece,
    case when overall.is_weighted then overall.weighted_ece_ci_low else overall.ece_ci_low end as ece_ci_low,
    case when overall.is_weighted then overall.weighted_ece_ci_high else overall.ece_ci_high end as ece_ci_high,
    -- A weighted ECE's interval includes a margin for the checks that no label represents. That margin must not be
    -- scaled down to a one-sided bound, so use the interval's upper end.
    case
        when overall.is_weighted then overall.weighted_ece_ci_high
        else overall.ece + {{ one_sided('(overall.ece_ci_high - overall.ece)') }}
    end as ece_upper_95,
    case
        when series.replaced_model_items > 0 then 'mixed_models'
        when overall.model_labelled > 0 and overall.weighted_ece is null then 'model_labels'
        when series.has_doubtful_labels then 'doubtful_labels'
        when series.repeated_class is not null then 'repeated_texts'
        when series.lost_labels > 0 then 'lost_labels'
        when not overall.is_estimated then {{ shortfall('unlabelled', 'overall.lacking_labels', 'overall.checks') }}
    end as doubt
from overall
left join {{ ref('int_item_series') }} as series on overall.series_key = series.series_key
