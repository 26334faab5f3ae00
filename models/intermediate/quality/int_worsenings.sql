{{ config(meta={'follows': 'int_reference'}) }}

with

units as (
    select
        *,
        sum(size) over side as side_size,
        {{ complete('sum', 'total', 'side') }} / side_size as figure,
        greatest(sum(power(size, 3)) over side / sum(power(size, 2)) over side, error_weight) / side_size as unit_share,
        count(*) over side as side_units
    from {{ ref('int_contest_units') }}
    window side as (partition by subject, metric, is_later)
),

-- What a unit adds to the difference. Where both sides have it, what they share cancels.
pairs as (
    select
        subject,
        metric,
        count(*) = 2 as is_paired,
        max(case when is_later then figure end) as figure,
        max(case when not is_later then figure end) as reference_figure,
        max(case when is_later then unit_share end) as unit_share,
        min(side_units) as side_units,
        sum((total - figure * size) / side_size * case when is_later then 1 else -1 end) as influence
    from units
    group by subject, metric, unit
),

sums as (
    select
        subject,
        metric,
        max(figure) as figure,
        max(reference_figure) as reference_figure,
        min(side_units) as units,
        {{ count_where('is_paired') }} as paired,
        sum(power(influence, 2)) as variance,
        -- With this much of a unit that was not seen, the bound for a few errors is near the exact one.
        1.2e0 * max(unit_share) as unseen
    from pairs
    group by subject, metric
)

select
    subject,
    metric,
    reference_figure,
    figure,
    units,
    paired,
    figure - reference_figure + unseen
    + {{ one_sided(t_critical('units - 1e0')) }} * sqrt(variance * {{ ratio('units', 'units - 1') }} + power(unseen, 2))
        as upper_95
from sums
