{#
    A label's weight follows its score. Within a window it is then scaled twice: so that each day's labels stand for that
    day's items, and so that those of each decision stand for its items. The days and the decisions that got more labels
    than others then count no more than they should.
#}
{% set errors = [('missed_rate', 'label', 'allow'), ('false_block_rate', 'not label', 'block')] %}

with

windows as (
    select * from {{ ref('int_policy_windows') }}
),

days as (
    select
        windows.window_key,
        days.*
    from windows
    inner join {{ ref('int_policy_days') }} as days
        on windows.series_key = days.series_key and days.day between windows.first_day and windows.last_day
),

cells as (
    select
        window_key,
        day,
        decision,
        sum(items) as items,
        sum(unreached) as unreached,
        sum(labels) as labels,
        sum(mass) as mass
    from days
    group by window_key, day, decision
),

by_day as (
    select
        *,
        {{ ratio('sum(items - unreached) over whole', 'sum(mass) over whole') }} as day_factor
    from cells
    window whole as (partition by window_key, day)
),

factors as (
    select
        *,
        sum(case when day_factor is not null then items end) over whole as of_decision,
        sum(case when day_factor is not null then items - unreached end) over whole as reached,
        day_factor * {{ ratio('reached', 'sum(mass * day_factor) over whole') }} as factor
    from by_day
    window whole as (partition by window_key, decision)
),

labels as (
    select
        days.*,
        days.mass * factors.factor as weighed,
        -- For the estimate alone, the labels of a decision also stand for its few items that lie far from any.
        weighed * {{ ratio('factors.of_decision', 'factors.reached') }} as stretched
    from days
    inner join factors on {{ same('days', 'factors', 'window_key, day, decision') }}
    where days.labels > 0
),

units as (
    {% for figure, is_trial, wrong in errors %}
        select
            window_key,
            '{{ figure }}' as figure,
            copies,
            sum(labels) as trials,
            sum(weighed) as trials_mass,
            sum(case when decision = '{{ wrong }}' then labels else 0 end) as errors,
            sum(case when decision = '{{ wrong }}' then weighed else 0 end) as errors_mass,
            sum(stretched) as trials_stretched,
            sum(case when decision = '{{ wrong }}' then stretched else 0 end) as errors_stretched
        from labels
        where {{ is_trial }}
        group by window_key, unit, copies

        union all
    {% endfor %}

    -- The load needs no labels.
    select
        windows.window_key,
        'escalation_rate' as figure,
        case when min(counts.unit) < 0 then sum(counts.items) else 1 end as copies,
        sum(counts.items) as trials,
        sum(counts.items) as trials_mass,
        sum(case when counts.decision = 'escalate' then counts.items else 0 end) as errors,
        sum(case when counts.decision = 'escalate' then counts.items else 0 end) as errors_mass,
        null as trials_stretched,
        null as errors_stretched
    from ({{ by_series(ref('int_day_units')) }}) as counts
    inner join windows
        on counts.series_key = windows.series_key and counts.day between windows.first_day and windows.last_day
    group by
        windows.window_key,
        case when counts.unit >= 0 then {{ unit_in_series('counts') }} end,
        case when counts.unit < 0 then counts.decision end
),

sums as (
    select
        window_key,
        figure,
        {% for count in ['errors', 'trials'] %}
            {{ total(count) }} as {{ count }},
            sum(1e0 * {{ count }}_mass) as {{ count }}_mass,
            {{ unit_products(count ~ '_mass', count ~ '_mass') }} as {{ count }}_squares,
        {% endfor %}
        {{ unit_products('errors_mass', 'trials_mass') }} as errors_products,
        {{ typical_unit('trials') }} as trials_unit,
        coalesce({{ ratio('sum(errors_stretched)', 'sum(trials_stretched)') }}, {{ ratio('sum(errors)', 'sum(trials)') }})
            as rate
    from units
    group by window_key, figure
),

figures (figure, wrong) as (
    values {% for figure, _, wrong in errors %}('{{ figure }}', '{{ wrong }}'), {% endfor %}('escalation_rate', null)
),

-- An error that was not seen would weigh what the labels of its decision do.
weights as (
    select
        window_key,
        decision,
        sum(weighed * weighed / labels) / sum(weighed) as weight
    from labels
    group by window_key, decision
),

-- No label stands for some scores, nor for a decision or a day that has none. Such items could all be errors, or none.
reach as (
    select
        factors.window_key,
        figures.figure,
        {{ total('factors.items') }} as items,
        {{ total('factors.labels') }} as labelled,
        count(distinct case when factors.day_factor is null then factors.day end) as unlabelled_days,
        {% set unreached = 'case when factors.factor is null then factors.items else factors.unreached end' %}
        sum(case when factors.decision = figures.wrong then {{ unreached }} else 0 end) as errors_unreached,
        sum(
            case when factors.decision != figures.wrong and factors.day_factor is not null then {{ unreached }} else 0 end
        ) as others_unreached,
        figures.wrong is null or {{ is_well_reached(
            'sum(case when factors.day_factor is not null then ' ~ unreached ~ ' end)',
            'sum(case when factors.day_factor is not null then factors.items end)'
        ) }} as is_well_reached
    from factors
    cross join figures
    group by factors.window_key, figures.figure, figures.wrong
),

lost as (
    select
        windows.window_key,
        sum(lost.possible_violations) as violations,
        sum(lost.possible_clean) as clean,
        sum(lost.labels) as labels
    from windows
    inner join {{ ref('int_left_out_items') }} as lost
        on windows.series_key = lost.series_key and coalesce(windows.first_day <= lost.last_day, true)
    group by windows.window_key
)

select
    windows.*,
    figures.figure,
    {% for count in ['items', 'labelled', 'unlabelled_days', 'errors_unreached', 'others_unreached'] %}
        coalesce(reach.{{ count }}, 0) as {{ count }},
    {% endfor %}
    coalesce(reach.is_well_reached, false) as is_well_reached,
    sums.rate,
    coalesce(sums.errors, 0) as errors,
    coalesce(sums.trials, 0) as trials,
    {% for sum in ['errors_mass', 'errors_squares', 'errors_products', 'trials_mass', 'trials_squares', 'trials_unit'] %}
        sums.{{ sum }},
    {% endfor %}
    coalesce(weights.weight, 1) as errors_weight,
    coalesce(
        case figures.wrong when 'allow' then lost.violations when 'block' then lost.clean end
        + lost.labels * coalesce(weights.weight, 1),
        0
    ) as errors_left_out
from windows
cross join figures
left join sums on windows.window_key = sums.window_key and figures.figure = sums.figure
left join reach on windows.window_key = reach.window_key and figures.figure = reach.figure
left join weights on windows.window_key = weights.window_key and figures.wrong = weights.decision
left join lost on windows.window_key = lost.window_key
