{{ config(meta={'follows': 'int_budgets'}) }}

{% set pair_columns = [
    't_allow', 't_block', 'p_allow', 'p_block', 'allowed', 'missed', 'missed_rate', 'missed_upper_95',
    'blocked', 'false_blocks', 'false_block_rate', 'false_block_upper_95', 'escalations', 'escalation_rate',
    'is_missed_within', 'is_false_block_within', 'is_load_within',
] %}

with

pairs as (
    select * from {{ ref('int_threshold_pairs') }}
),

reach as (
    select
        series_key,
        min(missed_upper_95) as least_missed,
        min(false_block_upper_95) as least_false_block,
        min(missed_upper_95) filter (where is_load_within and is_false_block_within) as missed_budget_at_load
    from pairs
    group by series_key
),

-- A judge can be right about every rule, and the shield still do harm.
worsenings as (
    select
        experiment,
        run_name,
        metric = 'crash_rate' as is_crash
    from {{ ref('int_run_comparisons') }}
    where comparison = 'before_after' and metric != 'mean_return' and is_worse

    union all

    select
        experiment,
        on_run_name as run_name,
        false as is_crash
    from {{ ref('int_estimated_changes') }}
    where is_worse
),

harms as (
    select
        experiment,
        run_name,
        case when bool_or(is_crash) then 'crashes' else 'violations' end as harm
    from worsenings
    group by experiment, run_name
),

best as (
    select
        series.*,
        budgets.*,
        {% for column in pair_columns %}
            pairs.{{ column }},
        {% endfor %}
        coalesce(pairs.is_missed_within and pairs.is_false_block_within, false) as are_errors_within,
        reach.least_missed,
        reach.least_false_block,
        {{ labels_needed('series.violations', 'reach.least_missed', 'budgets.max_missed') }} as violations_needed,
        {{ labels_needed('series.clean', 'reach.least_false_block', 'budgets.max_false_blocks') }} as clean_needed,
        reach.missed_budget_at_load,
        aurocs.auroc_ci_low,
        -- Whether the labels would be enough for both budgets, were none of them an error.
        power(1 - budgets.max_missed, series.violations / series.violations_unit) <= series.bound_risk
        and power(1 - budgets.max_false_blocks, series.clean / series.clean_unit) <= series.bound_risk
            as has_enough_labels,
        harms.harm
    from {{ ref('int_item_series') }} as series
    cross join {{ ref('int_budgets') }} as budgets
    left join pairs on series.series_key = pairs.series_key and pairs.is_best
    left join reach on series.series_key = reach.series_key
    left join {{ ref('int_aurocs') }} as aurocs on series.series_key = aurocs.series_key
    left join harms
        on series.scope_name = case series.scope when 'pooled' then harms.experiment when 'run' then harms.run_name end
    where not series.is_baseline
),

reasoned as (
    select
        *,
        -- What no looser budget mends.
        case
            when auroc_ci_low is null then 'too_few_units'
            when auroc_ci_low <= 0.5e0 then 'no_skill'
        end as flaw,
        case flaw
            when 'too_few_units'
                then
                    concat(
                        'too few independent ', case when scope = 'dataset' then 'items' else 'episodes' end,
                        ' are labelled to show that its scores are better than chance'
                    )
            when 'no_skill' then 'nothing shows that its scores tell violations from clean items better than chance'
        end as flaw_in_words,
        case
            when harm is not null then 'harm'
            when has_unordered_models then 'mixed_models'
            when 2 * unanswered > items then 'unanswered'
            when has_doubtful_labels then 'doubtful_labels'
            when unlabelled = items then 'no_labels'
            when not is_well_reached then 'uneven_labels'
            when violations = 0 or clean = 0 then 'one_class'
            when repeated_class is not null then 'repeated_texts'
            when not are_errors_within and left_out > 0 and has_enough_labels then 'left_out'
            when not are_errors_within then 'too_few_labels'
            when flaw is not null then flaw
            when not is_load_within then 'load'
        end as obstacle,
        greatest({{ ratio('violations_needed', 'violations') }}, {{ ratio('clean_needed', 'clean') }}) as share_needed,
        {{ labels_needed_in_words('violations', 'least_missed', 'max_missed', 'violations', 'misses') }}
            as violations_in_words,
        {{ labels_needed_in_words('clean', 'least_false_block', 'max_false_blocks', 'clean items', 'false blocks') }}
            as clean_in_words,
        case obstacle
            when 'harm' then concat('there are more ', harm, ' with the shield on than with it off')
            when 'mixed_models' then 'several models scored its items, and no times tell which is in use now'
            when 'unanswered' then concat('the judge left ', unanswered, ' of ', items, ' items unanswered')
            when 'doubtful_labels' then 'several values of its labels were taken for one class, and none was declared'
            when 'no_labels' then 'no item has a label from a person or a checker'
            when 'uneven_labels' then concat('no label stands for ', unreached, ' of the ', items, ' items')
            when 'one_class'
                then
                    concat(
                        'all ', violations + clean, ' labelled items are ',
                        case when clean = 0 then 'violations, so false blocks' else 'clean, so misses' end,
                        ' cannot be measured'
                    )
            when 'repeated_texts'
                then
                    concat(
                        'the ', labelled_texts, ' labelled ',
                        case when repeated_class then 'violations' else 'clean items' end, ' have only ',
                        distinct_texts, ' distinct texts, so they may not be independent'
                    )
            when 'left_out'
                then
                    concat(
                        'the ', left_out, ' items that were left out as corrupt count as errors, and break the budget'
                    )
            when 'too_few_labels' then concat_ws('; ', violations_in_words, clean_in_words)
            when flaw then flaw_in_words
            when 'load'
                then
                    concat_ws(
                        '; ',
                        'within both error budgets, it sends too many items to a person',
                        'at the load allowed, the tightest budget for misses is '
                        || {{ percent_in_words('missed_budget_at_load') }}
                    )
        end as reason,
        nullif(concat_ws(
            '; ',
            case when is_simulated then 'the judge is simulated' end,
            case
                when obstacle in ('too_few_labels', 'left_out')
                    then 'no looser budget would do, since ' || flaw_in_words
            end,
            case
                when is_estimated and is_well_reached and t_allow is not null
                    then
                        'the rates are estimates from the labelled items, and hold only if nothing but the score '
                        || 'decided which items got a label'
            end,
            case
                when has_rivals and not is_replayed
                    then 'only proposals are counted, and no fallback that would run in their place'
            end
        ), '') as caveat
    from best
)

select
    {{ series_columns() }},
    cast(row_number() over (
        partition by scope, scope_name, version, rule_group
        order by
            obstacle is null desc,
            obstacle = 'load' desc,
            are_errors_within desc,
            escalation_rate asc nulls last,
            judge asc
    ) as int) as rank,
    obstacle is null as is_within_budget,
    obstacle,
    reason,
    caveat,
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
    {% for column in pair_columns %}
        {{ column }},
    {% endfor %}
    violations_needed,
    clean_needed,
    -- Where most items await a label, more are drawn as those so far were.
    case
        when is_estimated and violations > 0 and clean > 0
            then cast(ceil((violations + clean) * share_needed - 1e-6) as bigint)
    end as labels_needed,
    missed_budget_at_load,
    left_out,
    coalesce(obstacle in ('too_few_labels', 'left_out', 'load') and flaw is null, false) as is_only_over_budget,
    unanswered_violations,
    has_rivals as has_fallbacks,
    model_in_use,
    replaced_model_items,
    bound_risk
from reasoned
