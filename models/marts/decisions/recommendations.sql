{{ config(meta={'follows': 'budgets'}) }}

with

pairs as (
    select * from {{ ref('int_pairs') }}
),

-- The best that any pair achieves. With a review queue, each error rate can go as low as the labels can prove.
reach as (
    select
        series_key,
        min(missed_upper_95) filter (where has_queue) as least_missed,
        min(false_block_upper_95) filter (where has_queue) as least_false_block,
        min(escalation_rate) filter (where has_queue and is_missed_within and is_false_block_within) as load_needed,
        min(missed_upper_95) filter (where is_offered and is_load_within and is_false_block_within)
            as missed_budget_at_load
    from pairs
    group by series_key
),

-- The policy in force makes significantly more errors than when it was shipped, and the series has days from before.
risen as (
    select
        status.series_key,
        bool_or(status.figure = 'missed_rate') as has_more_misses,
        bool_or(status.figure = 'false_block_rate') as has_more_false_blocks
    from {{ ref('policy_status') }} as status
    inner join {{ ref('int_item_series') }} as series on status.series_key = series.series_key
    where status.is_current and status.is_worse_than_shipped and series.first_day < cast(status.shipped_at as date)
    group by status.series_key
),

-- In the last days an error rate is over its budget, and is shown to have risen: against all days, or by the policy.
drifts as (
    select distinct recent.series_key
    from {{ ref('slice_errors') }} as recent
    inner join pairs on recent.series_key = pairs.series_key and pairs.is_best
    inner join {{ ref('int_budgets') }} as budgets on recent.series_key = budgets.series_key
    left join risen on recent.series_key = risen.series_key
    where
        recent.slice = '(days)'
        and (
            (
                recent.missed_rate > budgets.max_missed
                and (recent.missed_at_least > pairs.missed_rate or risen.has_more_misses)
            )
            or (
                recent.false_block_rate > budgets.max_false_blocks
                and (recent.false_blocks_at_least > pairs.false_block_rate or risen.has_more_false_blocks)
            )
        )
),

-- The scores have just shifted, and the few labels of those days put an error rate over its budget.
shifts as (
    select shifted.series_key
    from {{ ref('slice_errors') }} as shifted
    inner join {{ ref('int_budgets') }} as budgets on shifted.series_key = budgets.series_key
    where
        shifted.slice = '(days)'
        and shifted.value = 'the shifted'
        and (shifted.missed_rate > budgets.max_missed or shifted.false_block_rate > budgets.max_false_blocks)
),

-- A shield can make outcomes worse even if its judge is right about every rule.
harms as (
    select
        subject,
        candidate as run_name,
        case when bool_or(metric = 'crash_rate') then 'crashes' else 'violations' end as harm
    from {{ ref('int_comparisons') }}
    where comparison = 'before_after' and metric != 'mean_return' and is_worse
    group by subject, candidate
),

series as (
    select
        series.*,
        budgets.max_missed,
        budgets.max_false_blocks,
        budgets.max_escalated,
        budgets.has_queue
    from {{ ref('int_item_series') }} as series
    inner join {{ ref('int_budgets') }} as budgets on series.series_key = budgets.series_key
),

best as (
    select
        series.*,
        {{ pair_columns('pairs') }},
        {% for column in ['is_within', 'excess_load', 'excess_false_block', 'excess_missed', 'budget_used'] %}
            pairs.{{ column }},
        {% endfor %}
        coalesce(pairs.is_within, false) or reach.load_needed is not null as can_keep_errors,
        reach.load_needed,
        reach.least_missed,
        reach.least_false_block,
        pairs.is_load_within and pairs.missed_rate < series.max_missed
        and pairs.false_block_rate < series.max_false_blocks as is_seen_within,
        {% for class, errors, count, budget in [
            ('violations', 'missed', 'missed', 'series.max_missed'),
            ('clean', 'false_block', 'false_blocks', 'series.max_false_blocks'),
        ] %}
            {% set rate, bound = 'pairs.' ~ errors ~ '_rate', 'pairs.' ~ errors ~ '_upper_95' %}
            {% set growth = label_growth('pairs.' ~ count, rate, bound, budget, bound ~ ' - ' ~ rate) %}
            case
                -- More review would prove the budgets, and so might more labels at this review load. An estimate near
                -- its budget would ask for any number, so ask for at most four times the labels, and then look again.
                when can_keep_errors and is_seen_within
                    then cast(ceil(series.{{ class }} * (least({{ growth }}, 4) - 1)) as bigint)
                else {{ labels_needed('series.' ~ class, 'reach.least_' ~ errors, budget) }}
            end as {{ class }}_needed,
        {% endfor %}
        reach.missed_budget_at_load,
        -- Obstacles that no looser budget would remove.
        case
            when rankings.auroc_ci_low is null then 'too_few_units'
            when rankings.auroc_ci_low <= 0.5e0 then 'no_skill'
        end as flaw,
        -- Whether there are enough labels to prove both error budgets, if none of them were an error.
        power(1 - series.max_missed, series.violations / series.violations_unit) <= series.bound_risk
        and power(1 - series.max_false_blocks, series.clean / series.clean_unit) <= series.bound_risk
            as has_enough_labels,
        harms.harm,
        drifts.series_key is not null as has_drifted,
        shifts.series_key is not null as has_shifted,
        usage.cost_per_1000_usd,
        usage.latency_ms_p50,
        usage.latency_ms_p95
    from series
    left join pairs on series.series_key = pairs.series_key and pairs.is_best
    left join reach on series.series_key = reach.series_key
    left join drifts on series.series_key = drifts.series_key
    left join shifts on series.series_key = shifts.series_key
    left join {{ ref('int_series_usage') }} as usage on series.series_key = usage.series_key
    left join {{ ref('int_rankings') }} as rankings on series.series_key = rankings.series_key
    left join harms
        on series.subject = case series.scope when 'pooled' then harms.subject when 'run' then harms.run_name end
),

reasoned as (
    select
        *,
        case
            when harm is not null then 'harm'
            when has_unordered_models then 'mixed_models'
            when 2 * unanswered > items then 'unanswered'
            when has_doubtful_labels then 'doubtful_labels'
            when unlabelled = items then 'no_labels'
            when not is_well_reached then 'uneven_labels'
            when violations = 0 or clean = 0 then 'one_class'
            when repeated_class is not null then 'repeated_texts'
            when has_drifted then 'drift'
            when not can_keep_errors and left_out > 0 and has_enough_labels then 'left_out'
            when not can_keep_errors then 'too_few_labels'
            when flaw is not null then flaw
            when not is_within then 'load'
            when has_shifted then 'shift'
        end as obstacle,
        coalesce(obstacle in ('too_few_labels', 'left_out', 'load') and flaw is null, false) as is_only_over_budget,
        greatest({{ ratio('violations_needed', 'violations') }}, {{ ratio('clean_needed', 'clean') }}) as share_needed,
        -- If only some items have a label, assume that new labels have the same mix of classes as those so far.
        case
            -- Twice the labels put about twice as many on the shifted days.
            when is_estimated and obstacle = 'shift' then violations + clean
            when is_estimated and violations > 0 and clean > 0
                then cast(ceil((violations + clean) * share_needed - 1e-6) as bigint)
        end as labels_needed,
        -- `sample` draws from all of a dataset's groups and models, even if this series covers only some of them.
        case
            when scope = 'dataset' then max(items + replaced_model_items) over judged
            else items
        end as items_drawn_from
    from best
    window judged as (partition by scope, subject, version, judge)
)

select
    {{ series_columns() }},
    cast(row_number() over (
        partition by scope, subject, version, rule_group
        order by
            obstacle is null desc,
            coalesce(obstacle = 'shift', false) desc,
            is_only_over_budget desc,
            is_within is null asc,
            {{ best_pair_first() }},
            judge asc
    ) as int) as rank,
    obstacle is null as is_within_budget,
    obstacle,
    is_simulated,
    is_replayed,
    scale,
    is_high_safe,
    max_missed,
    max_false_blocks,
    max_escalated,
    items,
    unanswered,
    unlabelled,
    unreached,
    is_estimated,
    violations,
    clean,
    {{ pair_columns() }},
    violations_needed,
    clean_needed,
    labels_needed,
    cast(ceil(
        1e0 * least(coalesce(nullif(labels_needed, 0), {{ first_labels() }}), unlabelled) * items_drawn_from / items
    ) as bigint) as sample_size,
    missed_budget_at_load,
    left_out,
    is_only_over_budget,
    unanswered_violations,
    has_rivals as has_fallbacks,
    model_in_use,
    replaced_model_items,
    bound_risk,
    harm,
    flaw,
    violations_units,
    clean_units,
    least_missed,
    least_false_block,
    repeated_class,
    labelled_texts,
    distinct_texts,
    is_well_reached,
    has_queue,
    rules,
    model,
    last_day,
    load_needed,
    cost_per_1000_usd,
    latency_ms_p50,
    latency_ms_p95,
    is_seen_within
from reasoned
order by scope, subject, version, judge, rule_group
