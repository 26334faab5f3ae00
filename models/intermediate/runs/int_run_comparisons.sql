{% set key = 'comparison, run_name, metric' %}

with

run_pairs as (
    select * from {{ ref('int_run_pairs') }}
),

outcomes as (
    select * from {{ ref('int_episode_outcomes') }}
    where metric != 'escalation_rate'
),

samples as (
    select
        *,
        (estimate * units + 1) / (units + 2) as shrunk_rate
    from {{ ref('int_run_moments') }}
    where metric != 'escalation_rate'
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

episode_pairs as (
    select
        later.comparison,
        later.run_name,
        later.metric,
        base.total as base_value,
        later.total as value,
        later.total - base.total as total,
        1 as size
    from compared as later
    inner join outcomes as base
        on later.base_run_name = base.run_name
            and later.metric = base.metric
            and later.seed = base.seed
            and later.repetition = base.repetition
),

paired_moments as (
    {{ ratio_moments('episode_pairs', key) }}
),

paired as (
    select
        {{ key }},
        count(*) as pairs,
        {{ complete('avg', 'base_value') }} as base_value,
        {{ complete('avg', 'value') }} as value,
        {{ ratio(complete('sum', 'total'), 'count(*) + 2') }} as shrunk_difference,
        ({{ count_where('total != 0') }} + 2e0) / (count(*) + 2) as shrunk_discordance
    from episode_pairs
    group by {{ key }}
),

differences as (
    select
        run_pairs.*,
        later.metric,
        case when later.metric = 'crash_rate' then 'bonett_price' else 'paired_t' end as method,
        paired.pairs,
        base.units + later.units - 2 * paired.pairs as unpaired,
        paired.base_value,
        paired.value,
        moments.units,
        moments.df,
        moments.variance,
        moments.third_moment,
        paired.shrunk_difference,
        (paired.shrunk_discordance - power(paired.shrunk_difference, 2)) / (paired.pairs + 2) as shrunk_variance
    from run_pairs
    inner join samples as later on run_pairs.run_name = later.run_name
    inner join samples as base on run_pairs.base_run_name = base.run_name and later.metric = base.metric
    inner join paired
        on run_pairs.comparison = paired.comparison
            and run_pairs.run_name = paired.run_name
            and later.metric = paired.metric
    inner join paired_moments as moments
        on paired.comparison = moments.comparison
            and paired.run_name = moments.run_name
            and paired.metric = moments.metric

    union all

    select
        run_pairs.*,
        later.metric,
        case when later.metric = 'crash_rate' then 'agresti_caffo' else 'welch' end as method,
        0 as pairs,
        base.units + later.units as unpaired,
        base.estimate as base_value,
        later.estimate as value,
        least(base.units, later.units) as units,
        -- Welch's. With no variance at all, any number serves.
        coalesce({{ ratio(
            'power(base.variance + later.variance, 2)',
            ratio('power(base.variance, 2)', 'base.df') ~ ' + ' ~ ratio('power(later.variance, 2)', 'later.df')
        ) }}, 1) as df,
        base.variance + later.variance as variance,
        later.third_moment - base.third_moment as third_moment,
        later.shrunk_rate - base.shrunk_rate as shrunk_difference,
        base.shrunk_rate * (1 - base.shrunk_rate) / (base.units + 2)
        + later.shrunk_rate * (1 - later.shrunk_rate) / (later.units + 2) as shrunk_variance
    from run_pairs
    inner join samples as later on run_pairs.run_name = later.run_name
    inner join samples as base on run_pairs.base_run_name = base.run_name and later.metric = base.metric
    anti join paired on run_pairs.comparison = paired.comparison and run_pairs.run_name = paired.run_name
),

estimates as (
    select
        *,
        value - base_value as estimate,
        units as size,
        case when metric = 'crash_rate' then {{ z_critical() }} * sqrt(shrunk_variance) end as shrunk_margin
    from differences
),

intervals as (
    {{ with_interval('estimates', 'null', 'null') }}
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
        estimate as difference,
        {% for side, sign in [('low', '-'), ('high', '+')] %}
            case
                when ci_{{ side }} is null or metric != 'crash_rate' then ci_{{ side }}
                else {{ clip('shrunk_difference ' ~ sign ~ ' shrunk_margin', -1, 1) }}
            end as difference_ci_{{ side }},
        {% endfor %}
        method,
        pairs,
        unpaired
    from intervals
)

select
    *,
    difference_ci_low > 0 or difference_ci_high < 0 as is_significant,
    case when metric = 'mean_return' then difference_ci_high < 0 else difference_ci_low > 0 end as is_worse
from bounded
