with

cells as (
    select
        series_key,
        cluster,
        risk,
        label,
        weight,
        items as labels,
        mass as items
    from {{ ref('int_item_cells') }}
    where risk is not null and label is not null
),

ranked as (
    {{ with_auroc('cells', 'series_key') }}
),

-- Items that have no cluster are units of one, as many `copies` as there are of them.
units as (
    select
        series_key,
        auroc,
        labels as copies,
        weight * auroc_influence as influence,
        case when label then 1 else 0 end as violations,
        case when label then 0 else 1 end as clean
    from ranked
    where cluster is null

    union all

    select
        series_key,
        max(auroc) as auroc,
        1 as copies,
        sum(items * auroc_influence) as influence,
        sum(case when label then labels else 0 end) as violations,
        sum(case when label then 0 else labels end) as clean
    from ranked
    where cluster is not null
    group by series_key, cluster
),

sums as (
    select
        series_key,
        max(auroc) as estimate,
        {{ total('copies') }} as all_units,
        -- An AUROC knows only as much as its rarer class tells.
        least(sum(copies * least(violations, 1)), sum(copies * least(clean, 1))) as units,
        least(sum(copies * violations), sum(copies * clean)) as size,
        sum(copies * influence * influence) as squares,
        sum(copies * influence * influence * influence) as third_moment
    from units
    group by series_key
),

moments as (
    select
        *,
        units - 1e0 as df,
        {{ ratio('units', 'greatest(df, 0)') }} * squares as variance
    from sums
),

ends as (
    {{ with_interval('moments', 0, 1) }}
)

select
    ends.series_key,
    ends.all_units as units,
    ends.estimate as auroc,
    {{ interval_of('auroc', 'ends') }}
from ends
