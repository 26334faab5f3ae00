{% set pair = 'comparison, subject, baseline, candidate' %}
{% set rate = 'let_through_violation_rate' %}

with

run_pairs as (
    select * from {{ ref('int_run_pairs') }}
),

episodes as (
    {% for side in ['baseline', 'candidate'] %}
        select
            run_pairs.*,
            outcomes.metric,
            {{ (side == 'candidate') | lower }} as is_candidate,
            outcomes.unit,
            outcomes.total,
            outcomes.size,
            cast(null as double) as error_weight
        from run_pairs
        inner join {{ ref('int_episode_outcomes') }} as outcomes on run_pairs.{{ side }} = outcomes.run_name
        where outcomes.metric != 'escalation_rate'
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

run_differences as (
    {{ differences('episodes', pair ~ ', metric') }}
),

moments as (
    select
        {{ pair }},
        1 as version,
        metric,
        case when metric = 'crash_rate' then 'counts' when paired > 0 then 'paired_t' else 'welch' end as method,
        baseline_value,
        candidate_value,
        estimate,
        paired,
        unpaired,
        units,
        size,
        df,
        variance,
        third_moment,
        baseline_unseen,
        candidate_unseen
    from run_differences
    -- Two runs are compared on the seeds that they share, if they share any.
    where basis = 'shared' or paired = 0

    union all

    select
        'judges' as comparison,
        datasets.subject,
        judges.judge_b as baseline,
        judges.judge_a as candidate,
        datasets.version,
        judges.metric,
        'paired_t' as method,
        judges.value_b as baseline_value,
        judges.value_a as candidate_value,
        judges.value_a - judges.value_b as estimate,
        judges.all_units as paired,
        0 as unpaired,
        judges.units,
        judges.size,
        judges.units - 1e0 as df,
        judges.variance,
        judges.third_moment,
        null as baseline_unseen,
        null as candidate_unseen
    from {{ ref('int_judge_differences') }} as judges
    inner join {{ ref('datasets') }} as datasets on judges.folder_key = datasets.folder_key
),

bounded as (
    {{ with_difference_bounds('moments') }}
),

rates as (
    select * from {{ ref('violation_rates') }}
    where scope = 'run' and rule_group = '(all)' and let_through > 0
),

compared as (
    select
        {{ pair }},
        version,
        metric,
        method,
        baseline_value,
        candidate_value,
        estimate as difference,
        difference_ci_low,
        difference_ci_high,
        cast(size as bigint) as size,
        cast(paired as bigint) as paired,
        cast(unpaired as bigint) as unpaired
    from bounded

    union all

    -- Where only some of the actions that ran have a label, each run's rate is an estimate with an interval of its own.
    select
        run_pairs.*,
        1 as version,
        '{{ rate }}' as metric,
        'newcombe' as method,
        unshielded.{{ rate }} as baseline_value,
        shielded.{{ rate }} as candidate_value,
        shielded.{{ rate }} - unshielded.{{ rate }} as difference,
        difference - {{ difference_reach(rate, 'unshielded', 'shielded') }} as difference_ci_low,
        difference + {{ difference_reach(rate, 'shielded', 'unshielded') }} as difference_ci_high,
        null as size,
        0 as paired,
        unshielded.let_through_labelled + coalesce(shielded.let_through_labelled, 0) as unpaired
    from run_pairs
    inner join rates as unshielded on run_pairs.baseline = unshielded.subject
    left join rates as shielded on run_pairs.candidate = shielded.subject
    where
        run_pairs.comparison = 'before_after'
        and unshielded.let_through_labelled + coalesce(shielded.let_through_labelled, 0)
        between 1 and unshielded.let_through + coalesce(shielded.let_through, 0) - 1
)

select
    *,
    difference_ci_low > 0 or difference_ci_high < 0 as is_significant,
    case when metric in ('mean_return', 'accuracy', 'auroc') then difference_ci_high < 0 else difference_ci_low > 0 end
        as is_worse
from compared
