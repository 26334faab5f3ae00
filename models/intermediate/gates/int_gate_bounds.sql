{% set key = 'subject, version, split, threshold' %}

with

attempts as (
    select * from {{ ref('int_attempts') }}
    where label is not null
),

-- What each threshold would allow in each split. Rows with no split or threshold are what the gate actually allowed.
allows as (
    select
        attempts.subject,
        attempts.version,
        attempts.split,
        grid.threshold,
        attempts.family,
        attempts.is_false_if_allowed
    from attempts
    inner join {{ ref('gate_grid') }} as grid on attempts.score >= grid.threshold
    where attempts.is_eligible

    union all

    select
        subject,
        version,
        null as split,
        null as threshold,
        family,
        is_false_if_allowed
    from attempts
    where proposal = 'allow'
),

units as (
    select
        {{ key }},
        case when family is null then count(*) else 1 end as copies,
        count(*) as size,
        {{ count_where('is_false_if_allowed') }} as errors
    from allows
    group by {{ key }}, family, case when family is null then is_false_if_allowed end
),

sums as (
    select
        {{ key }},
        sum(errors) as errors_mass,
        {{ unit_products('errors', 'errors') }} as errors_squares,
        {{ unit_products('errors', 'size') }} as errors_products,
        sum(size) as allows_mass,
        {{ unit_products('size', 'size') }} as allows_squares,
        {{ typical_unit('size') }} as family_size
    from units
    group by {{ key }}
),

effects as (
    select
        *,
        {{ design_effect('errors', 'allows', 'family_size', z_one_sided()) }} as effect
    from sums
)

select
    {{ key }},
    {{ upper_bound_95(ratio('errors_mass', 'effect'), ratio('allows_mass', 'effect')) }} as clustered_upper_95
from effects
