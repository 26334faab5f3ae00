{% set search = 'subject, version, budget' %}

with

curves as (
    select * from {{ ref('int_gate_curves') }}
),

budgets as (
    select
        budget,
        {{ clean_trials_needed('budget') }} as allows_needed
    from {{ ref('gate_budgets') }}
),

summaries as (
    select * from {{ ref('gate_summary') }}
),

-- Skip thresholds that allow too few labelled requests. Starting there, one early error would end the search.
testable as (
    select
        curves.*,
        budgets.budget
    from curves
    inner join budgets on curves.labelled_allows >= budgets.allows_needed
    where curves.split = 'calibration'
    qualify 4 * curves.labelled_allows >= max(curves.labelled_allows) over (partition by curves.subject, curves.version)
),

-- Fixed-sequence testing: going from strict to loose and stopping at the first failure keeps 95% confidence overall.
walked as (
    select
        *,
        max(clustered_upper_95) over (partition by {{ search }} order by threshold desc) <= budget as is_passed
    from testable
),

searches as (
    select
        {{ search }},
        min(case when is_passed then threshold end) as threshold
    from walked
    group by {{ search }}
),

proposals as (
    select
        summaries.subject,
        summaries.version,
        budgets.budget,
        summaries.observed_at,
        summaries.is_current,
        case when not summaries.is_mixed then searches.threshold end as threshold,
        case
            when summaries.is_mixed then 'mixed_gates'
            when searches.budget is null then 'too_few_labels'
            when searches.threshold is null then 'over_budget'
        end as obstacle,
        budgets.allows_needed,
        summaries.is_holdout_reused
    from summaries
    cross join budgets
    left join searches
        on summaries.subject = searches.subject
            and summaries.version = searches.version
            and budgets.budget = searches.budget
)

select
    proposals.*,
    {% for figure in [
        'attempts', 'allows', 'allow_coverage', 'labelled_allows', 'false_allows', 'false_allow_upper_95',
        'family_false_allow_upper_95', 'clustered_upper_95'
    ] %}
        holdout.{{ figure }} as holdout_{{ figure }},
    {% endfor %}
    holdout.clustered_upper_95 <= proposals.budget as is_confirmed
from proposals
left join curves as holdout
    on proposals.subject = holdout.subject
        and proposals.version = holdout.version
        and proposals.threshold = holdout.threshold
        and holdout.split = 'holdout'
order by proposals.subject asc, proposals.version asc, proposals.budget desc
