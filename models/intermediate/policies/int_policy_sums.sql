{% set errors = [('missed_rate', 'label', 'allow'), ('false_block_rate', 'not label', 'block')] %}

with

windows as (
    select * from {{ ref('int_policy_windows') }}
),

cells as (
    select * from {{ ref('int_policy_cells') }}
),

labels as (
    select
        cells.window_key,
        days.decision,
        days.unit,
        days.copies,
        days.label,
        days.labels,
        days.mass * cells.factor as mass,
        days.mass * cells.full_factor as full_mass
    from cells
    inner join windows on cells.window_key = windows.window_key
    inner join {{ ref('int_policy_days') }} as days
        on windows.series_key = days.series_key and {{ same('cells', 'days', 'day, decision') }}
    where days.labels > 0
),

units as (
    {% for figure, is_trial, wrong in errors %}
        select
            window_key,
            '{{ figure }}' as figure,
            {% for suffix, amount in {'': 'labels', '_mass': 'mass', '_full_mass': 'full_mass'}.items() %}
                sum({{ amount }}) as trials{{ suffix }},
                sum(case when decision = '{{ wrong }}' then {{ amount }} else 0 end) as errors{{ suffix }},
            {% endfor %}
            copies
        from labels
        where {{ is_trial }}
        group by window_key, unit, copies

        union all
    {% endfor %}

    -- The review load is counted from all items, and needs no labels.
    select
        windows.window_key,
        'escalation_rate' as figure,
        {% for suffix in ['', '_mass', '_full_mass'] %}
            sum(counts.items) as trials{{ suffix }},
            sum(case when counts.decision = 'escalate' then counts.items else 0 end) as errors{{ suffix }},
        {% endfor %}
        case when min(counts.unit) < 0 then sum(counts.items) else 1 end as copies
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
        {{ ratio('sum(errors_full_mass)', 'sum(trials_full_mass)') }} as rate
    from units
    group by window_key, figure
),

figures (figure, wrong) as (
    values
    {% for figure, _, wrong in errors %}
        ('{{ figure }}', '{{ wrong }}'),
    {% endfor %}
    ('escalation_rate', null)
),

-- Give unobserved errors the mean weight of the labels that got the same decision.
weights as (
    select
        window_key,
        decision,
        sum(mass * mass / labels) / sum(mass) as weight
    from labels
    group by window_key, decision
),

-- Items that no label represents could all be errors, or none. A lower bound covers only the days that have labels.
reach as (
    select
        cells.window_key,
        figures.figure,
        {{ total('cells.items') }} as items,
        {{ total('cells.labels') }} as labelled,
        sum(case when cells.is_day_labelled then cells.items end) as items_of_labelled_days,
        count(distinct case when not cells.is_day_labelled then cells.day end) as unlabelled_days,
        sum(case when cells.decision = figures.wrong then cells.unreached end) as errors_unreached,
        sum(case when cells.decision != figures.wrong and cells.is_day_labelled then cells.unreached end)
            as others_unreached,
        figures.wrong is null or {{ is_well_reached(
            'sum(case when cells.is_day_labelled then cells.unreached end)',
            'sum(case when cells.is_day_labelled then cells.items end)'
        ) }} as is_well_reached
    from cells
    cross join figures
    group by cells.window_key, figures.figure, figures.wrong
)

select
    windows.*,
    figures.figure,
    {% for count in ['items', 'labelled', 'unlabelled_days', 'errors_unreached', 'others_unreached'] %}
        coalesce(reach.{{ count }}, 0) as {{ count }},
    {% endfor %}
    coalesce(reach.is_well_reached, false) as is_well_reached,
    coalesce(lost.left_out, 0) as left_out,
    reach.items_of_labelled_days,
    sums.rate,
    coalesce(sums.errors, 0) as errors,
    coalesce(sums.trials, 0) as trials,
    {% for count in ['errors', 'trials'] %}
        sums.{{ count }}_mass,
        sums.{{ count }}_squares,
    {% endfor %}
    sums.errors_products,
    sums.trials_unit,
    coalesce(weights.weight, 1) as errors_weight,
    coalesce(
        case figures.wrong when 'allow' then lost.possible_violations when 'block' then lost.possible_clean end
        + lost.labels * coalesce(weights.weight, 1),
        0
    ) as errors_left_out
from windows
cross join figures
left join sums on windows.window_key = sums.window_key and figures.figure = sums.figure
left join reach on windows.window_key = reach.window_key and figures.figure = reach.figure
left join weights on windows.window_key = weights.window_key and figures.wrong = weights.decision
left join {{ ref('int_policy_losses') }} as lost on windows.window_key = lost.window_key
