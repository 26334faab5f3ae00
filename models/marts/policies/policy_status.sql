with

sums as (
    select
        sums.*,
        policies.scope,
        policies.subject,
        policies.shipped_at,
        policies.is_current,
        case sums.figure
            when 'missed_rate' then policies.max_missed
            when 'false_block_rate' then policies.max_false_blocks
            else policies.max_escalated
        end as budget,
        case sums.figure
            when 'missed_rate' then policies.missed_upper_95
            when 'false_block_rate' then policies.false_block_upper_95
        end as shipped_upper_95,
        -- With no review queue the load is 0, and a budget of 1 cannot be exceeded.
        budget = 1 or (sums.figure = 'escalation_rate' and not policies.has_queue) as is_certain
    from {{ ref('int_policy_sums') }} as sums
    inner join {{ ref('policies') }} as policies on sums.policy_key = policies.policy_key
),

-- Compute each row twice, because its upper and lower bounds use different significance levels.
ends as (
    select
        sums.*,
        sides.is_upper,
        case when sides.is_upper then 0.05e0 else {{ daily_risk('sums.figure') }} end as bound_risk,
        {{ normal_quantile('bound_risk') }} as z
    from sums
    cross join (values (true), (false)) as sides (is_upper)
),

effects as (
    select
        *,
        {{ design_effect('errors', 'trials', 'trials_unit * errors_weight', 'z') }} as errors_effect
    from ends
),

bounds as (
    select
        *,
        case
            when is_upper then {{ clustered_upper_bound('errors', 'trials') }}
            else ({{ clustered_lower_bound('errors', 'trials') }}) * trials_mass / (trials_mass + others_unreached)
        end as bound
    from effects
),

states as (
    select
        high.*,
        low.bound as lower_bound,
        high.bound as upper_95,
        case
            when high.is_certain then 'within'
            when low.bound > high.budget then 'over'
            when high.bound <= high.budget then 'within'
            else 'unknown'
        end as state,
        low.bound > high.shipped_upper_95 as is_worse_than_shipped,
        case when high.is_well_reached then high.rate end as estimate,
        -- `growth` assumes that every day will have labels, so it starts from the bound without the unreached items.
        high.bound - high.errors_unreached * (1 - high.bound) / high.trials_mass as reached_bound,
        case when high.rate < high.budget then reached_bound else low.bound end - high.rate as distance,
        {{ label_growth('high.errors', 'high.rate', 'reached_bound', 'high.budget', 'distance') }}
        * high.items / high.items_of_labelled_days as growth,
        case
            when not high.is_well_reached or high.rate is null then {{ first_labels() }}
            when high.rate = high.budget then high.items
            else greatest(ceil(high.labelled * (growth - 1)), 10)
        end as more_labels
    from bounds as high
    inner join bounds as low on {{ same('high', 'low', 'window_key, figure') }} and high.is_upper and not low.is_upper
),

-- `status` shows a figure's 28-day window, unless its 7-day window looks worse.
weeks as (
    select
        policy_key,
        figure,
        bool_or(days = 7 and state = 'over') as is_over,
        bool_or(days = 28 and state = 'over') as is_month_over,
        bool_or(days = 7 and is_worse_than_shipped)
        -- In a policy's first week the two estimates are equal except for rounding, hence the tolerance.
        or max(case when days = 7 then estimate end) - 1e-9
        > max(greatest(budget, case when days = 28 then estimate end)) as is_doubtful
    from states
    group by policy_key, figure
)

select
    states.policy_key,
    states.scope,
    states.subject,
    states.shipped_at,
    states.is_current,
    states.figure,
    states.days,
    states.first_day,
    states.last_day,
    states.budget,
    states.estimate,
    states.lower_bound,
    states.upper_95,
    states.state,
    (weeks.is_over or (not weeks.is_month_over and coalesce(weeks.is_doubtful, false)))
    = (states.days = 7) as is_shown,
    states.is_worse_than_shipped,
    states.items,
    states.labelled,
    states.unlabelled_days,
    states.trials,
    states.errors,
    {{ has_enough_units('states.trials') }} as has_enough_labels,
    case
        when states.state = 'unknown' and states.figure != 'escalation_rate' and states.labelled < states.items
            then cast(least(states.more_labels, states.items - states.labelled) as bigint)
    end as labels_needed,
    not states.is_well_reached or states.labelled + states.more_labels <= states.items as can_labels_tell,
    states.left_out,
    coalesce(changes.unanswered, 0) as unanswered,
    coalesce(changes.not_blocked, 0) as not_blocked,
    changes.other_models,
    changes.unscored_rules,
    changes.new_rules,
    states.series_key,
    series.model as model_in_use,
    series.last_day as newest_day
from states
inner join weeks on {{ same('states', 'weeks', 'policy_key, figure') }}
left join {{ ref('int_policy_changes') }} as changes on states.window_key = changes.window_key
left join {{ ref('int_item_series') }} as series on states.series_key = series.series_key
order by
    states.scope asc, states.subject asc, states.shipped_at asc, states.policy_key asc,
    states.figure desc, states.days asc
