{% set metrics = {
    'violations_per_episode': 'violations_total', 'mean_return': 'episode_return', 'crash_rate': outcome('crashed')
} %}

with

run_pairs as (
    select * from {{ ref('int_run_pairs') }}
),

-- Where a run repeats a seed, its first episode pairs with the other run's first, and so on.
episodes as (
    select
        episodes.*,
        violations.violations_total,
        row_number() over (partition by episodes.run_name, episodes.seed order by episodes.episode_id) as repetition
    from {{ ref('int_episodes') }} as episodes
    left join {{ ref('int_episode_violations') }} as violations on episodes.episode_key = violations.episode_key
),

outcomes as (
    {% for metric, value in metrics.items() %}
        select
            run_name,
            seed,
            repetition,
            '{{ metric }}' as metric,
            cast({{ value }} as double) as value
        from episodes
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

samples as (
    select
        run_name,
        metric,
        count(*) as n,
        {{ complete('avg', 'value') }} as mean,
        {{ complete('var_samp', 'value') }} / count(*) as variance_of_mean,
        ({{ complete('sum', 'value') }} + 1) / (count(*) + 2) as shrunk_rate
    from outcomes
    group by run_name, metric
),

-- DISTINCT removes nothing. It keeps the planner from pairing every run with every other by seed first.
compared as (
    select distinct
        run_pairs.comparison,
        run_pairs.base_run_name,
        outcomes.*
    from run_pairs
    inner join outcomes on run_pairs.run_name = outcomes.run_name
),

paired as (
    select
        later.comparison,
        later.run_name,
        later.metric,
        count(*) as pairs,
        {{ complete('avg', 'base.value') }} as base_value,
        {{ complete('avg', 'later.value') }} as value,
        {{ mean_margin('later.value - base.value') }} as t_margin,
        {{ ratio(complete('sum', 'later.value - base.value'), 'count(*) + 2') }} as shrunk_difference,
        ({{ count_where('later.value != base.value') }} + 2e0) / (count(*) + 2) as shrunk_discordance
    from compared as later
    inner join outcomes as base
        on later.base_run_name = base.run_name
            and later.metric = base.metric
            and later.seed = base.seed
            and later.repetition = base.repetition
    group by later.comparison, later.run_name, later.metric
),

candidates as (
    select
        run_pairs.*,
        later.metric,
        case
            when paired.pairs is not null and later.metric = 'crash_rate' then 'bonett_price'
            when paired.pairs is not null then 'paired_t'
            when later.metric = 'crash_rate' then 'agresti_caffo'
            else 'welch'
        end as method,
        coalesce(paired.pairs, 0) as pairs,
        base.n + later.n - 2 * coalesce(paired.pairs, 0) as unpaired,
        case when paired.pairs is null then base.mean else paired.base_value end as base_value,
        case when paired.pairs is null then later.mean else paired.value end as value,
        paired.t_margin,
        coalesce(paired.shrunk_difference, later.shrunk_rate - base.shrunk_rate) as shrunk_difference,
        (paired.shrunk_discordance - power(paired.shrunk_difference, 2)) / (paired.pairs + 2) as bonett_price_variance,
        base.shrunk_rate * (1 - base.shrunk_rate) / (base.n + 2)
        + later.shrunk_rate * (1 - later.shrunk_rate) / (later.n + 2) as agresti_caffo_variance,
        base.variance_of_mean + later.variance_of_mean as welch_variance,
        {{ ratio('base.variance_of_mean', 'base.variance_of_mean + later.variance_of_mean') }} as base_share,
        base.n - 1 as base_df,
        later.n - 1 as later_df
    from run_pairs
    inner join samples as later on run_pairs.run_name = later.run_name
    inner join samples as base on run_pairs.base_run_name = base.run_name and later.metric = base.metric
    left join paired
        on run_pairs.comparison = paired.comparison
            and run_pairs.run_name = paired.run_name
            and later.metric = paired.metric
),

estimates as (
    select
        *,
        value - base_value as difference,
        -- With no variance at all the margin is zero at any degrees of freedom.
        coalesce(
            1 / ({{ ratio('power(base_share, 2)', 'base_df') }} + {{ ratio('power(1 - base_share, 2)', 'later_df') }}),
            1
        ) as welch_df
    from candidates
),

margins as (
    select
        *,
        case method
            when 'paired_t' then t_margin
            when 'welch' then {{ t_critical('welch_df') }} * sqrt(welch_variance)
            when 'bonett_price' then {{ z_critical() }} * sqrt(bonett_price_variance)
            when 'agresti_caffo' then {{ z_critical() }} * sqrt(agresti_caffo_variance)
        end as margin
    from estimates
),

bounded as (
    select
        comparison,
        experiment,
        base_run_name,
        run_name,
        metric,
        base_value,
        value,
        difference,
        case
            when metric = 'crash_rate' then {{ clip('shrunk_difference - margin', -1, 1) }} else difference - margin
        end as difference_ci_low,
        case
            when metric = 'crash_rate' then {{ clip('shrunk_difference + margin', -1, 1) }} else difference + margin
        end as difference_ci_high,
        method,
        pairs,
        unpaired
    from margins
)

select
    *,
    difference_ci_low > 0 or difference_ci_high < 0 as is_significant
from bounded
