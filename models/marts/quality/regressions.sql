{{ config(meta={'follows': 'reference'}) }}

{% set rate = 'let_through_violation_rate' %}
{% set margin = flag('margin', setting('margin')) %}

with

pairs as (
    select * from {{ ref('int_reference_pairs') }}
),

moments as (
    {{ differences(ref('int_reference_units'), 'figure_of, metric') }}
),

bounded as (
    {{ with_difference_bounds('moments') }}
),

-- A version that drops its hardest items looks better overall. So also compare the two on their shared items, and use
-- the worse bound.
worst as (
    select * from bounded
    where basis = 'all' or shared_share >= 0.5e0
    qualify
        row_number() over (partition by figure_of, metric order by difference_upper_95 desc nulls first, basis asc) = 1
),

rates as (
    select * from {{ ref('violation_rates') }}
),

-- List every metric that a comparison must have, so that a metric missing from the records fails its bar.
counted as (
    select
        pairs.figure_of,
        metrics.metric,
        worst.baseline_value as reference_figure,
        worst.candidate_value as figure,
        worst.difference_upper_95 as upper_95,
        worst.units,
        worst.paired,
        case when pairs.kind = 'runs' then 'episode' else 'labelled unit' end as unit,
        pairs.is_estimated
    from pairs
    inner join (
        values
        ('predictions', 'missed_rate'), ('predictions', 'false_block_rate'),
        ('runs', 'violations_per_episode'), ('runs', 'crash_rate')
    ) as metrics (kind, metric) on pairs.kind = metrics.kind
    left join worst on pairs.figure_of = worst.figure_of and metrics.metric = worst.metric
    where pairs.obstacle is null
),

-- Where a run's violations cannot be counted, labels estimate their share of the actions that ran.
estimated as (
    select
        counted.figure_of,
        '{{ rate }}' as metric,
        earlier.{{ rate }} as reference_figure,
        later.{{ rate }} as figure,
        later.{{ rate }} - earlier.{{ rate }} + {{ one_sided(difference_reach(rate, 'later', 'earlier')) }} as upper_95,
        least(earlier.let_through_labelled, later.let_through_labelled) as units,
        0 as paired,
        'label' as unit,
        true as is_estimated
    from counted
    inner join pairs on counted.figure_of = pairs.figure_of
    left join rates as earlier on pairs.reference_key = earlier.series_key
    left join rates as later on pairs.series_key = later.series_key
    where counted.metric = 'violations_per_episode' and counted.figure - counted.reference_figure is null
),

-- A judge that sends everything to a person makes no errors, so an excessive review load fails as a row of its own.
overloads as (
    select
        pairs.figure_of,
        loads.metric,
        loads.baseline_value as reference_figure,
        loads.candidate_value as figure,
        loads.estimate as upper_95,
        0 as units,
        0 as paired,
        null as unit,
        false as is_estimated
    from pairs
    inner join worst as loads on pairs.figure_of = loads.figure_of and loads.metric = 'escalation_rate'
    where loads.candidate_value > greatest(pairs.max_escalated, loads.baseline_value + 0.02e0)
),

figures as (
    select * from counted
    where
        case metric
            when 'violations_per_episode' then figure - reference_figure is not null
            when 'crash_rate' then coalesce(figure, reference_figure) is not null
            else true
        end

    union all

    select * from estimated

    union all

    select * from overloads
),

wanted as (
    select {{ reference() }} as reference
),

judged as (
    select
        wanted.reference,
        pairs.kind,
        pairs.figure_of,
        figures.metric,
        figures.reference_figure,
        figures.figure,
        figures.upper_95 as worsening_upper_95,
        coalesce(
            {{ margin }},
            case when figures.metric = 'violations_per_episode' then figures.reference_figure / 10 else 0.02e0 end
        ) as margin,
        cast(coalesce(figures.units, 0) as bigint) as units,
        figures.unit,
        cast(coalesce(figures.paired, 0) as bigint) as paired,
        case when pairs.kind is null then 'no_such_reference' else pairs.obstacle end as obstacle,
        nullif(concat_ws(
            ', ',
            nullif(pairs.doubts, ''),
            case
                when figures.metric is null then null
                when figures.metric = 'escalation_rate' then 'load'
                when figures.figure - figures.reference_figure is null then 'no_figure'
                when figures.upper_95 is null or not {{ has_enough_units('figures.units') }} then 'too_few_units'
                when {{ margin }} is null and figures.metric = 'violations_per_episode' and figures.reference_figure = 0
                    then 'no_margin'
            end
        ), '') as doubts,
        case when pairs.obstacle is null then pairs.t_allow end as t_allow,
        case when pairs.obstacle is null then pairs.t_block end as t_block,
        pairs.unlike_in,
        coalesce(figures.is_estimated, false) as is_estimated,
        coalesce(pairs.is_simulated, false) as is_simulated,
        pairs.reference_key as reference_series_key,
        pairs.series_key,
        pairs.policy_key,
        coalesce(pairs.is_refit, false) as is_refit
    from wanted
    left join pairs on true
    left join figures on pairs.figure_of = figures.figure_of
    where wanted.reference is not null
)

select
    *,
    obstacle is null and doubts is null as is_trusted,
    obstacle is null and doubts is null and worsening_upper_95 < margin as is_held
from judged
order by figure_of asc, metric desc
