{{ config(meta={'follows': 'int_reference'}) }}

with

marked as (
    select
        *,
        count(*) over (partition by subject, metric, unit) = 2 as is_shared
    from {{ ref('int_contest_units') }}
),

mostly_shared as (
    select * from marked
    qualify avg(case when is_later then cast(is_shared as int) end) over (partition by subject, metric) >= 0.5e0
),

-- A version that drops its hardest items looks better over all, so the two are also compared on what they share.
bases as (
    select
        *,
        'all' as basis
    from marked

    union all

    select
        *,
        'shared' as basis
    from mostly_shared
    where is_shared
),

units as (
    select
        *,
        sum(size) over side as side_size,
        {{ complete('sum', 'total', 'side') }} / side_size as figure,
        greatest(sum(power(size, 3)) over side / sum(power(size, 2)) over side, error_weight) / side_size as unit_share,
        count(*) over side as side_units
    from bases
    window side as (partition by subject, metric, basis, is_later)
),

-- What a unit adds to the difference. Where both sides have it, what they share cancels.
pairs as (
    select
        subject,
        metric,
        basis,
        count(*) = 2 as is_paired,
        max(case when is_later then figure end) as figure,
        max(case when not is_later then figure end) as reference_figure,
        max(case when is_later then unit_share end) as unit_share,
        min(side_units) as side_units,
        sum((total - figure * size) / side_size * case when is_later then 1 else -1 end) as influence
    from units
    group by subject, metric, basis, unit
),

sums as (
    select
        subject,
        metric,
        basis,
        max(figure) as figure,
        max(reference_figure) as reference_figure,
        min(side_units) as units,
        {{ count_where('is_paired') }} as paired,
        sum(power(influence, 2)) as variance,
        -- With this much of a unit that was not seen, the bound for a few errors is near the exact one.
        1.2e0 * max(unit_share) as unseen
    from pairs
    group by subject, metric, basis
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
-- The worse of the two bounds counts.
qualify row_number() over (partition by subject, metric order by upper_95 desc nulls first, basis asc) = 1
