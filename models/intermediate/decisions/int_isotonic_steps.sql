{#
    The isotonic fit is the lower convex hull of the points (items so far, violations so far), by weight: each step of
    the fit is an edge, and its value the edge's slope. There are three fits: to all units, and to each half of them.
#}
{{ keep_by('series_key', 'int_series_sources') }}

{% set fit = 'series_key, fitted_to' %}
{% set passes = 8 %}
{% set most_cells = 400 %}

with

halves as (
    select
        levels.series_key,
        levels.highest_risk as risk,
        levels.violations_mass + levels.clean_mass as all_here,
        levels.violations_mass_up_to + levels.clean_mass_up_to as all_n,
        levels.violations_mass_up_to as all_y,
        levels.first_half as first_here,
        levels.first_half_up_to as first_n,
        levels.first_half_violations_up_to as first_y,
        all_here - first_here as second_here,
        all_n - first_n as second_n,
        all_y - first_y as second_y
    from {{ due('int_score_curve') }} as levels
),

points_0 as (
    {% for part in ['all', 'first', 'second'] %}
        select
            series_key,
            '{{ part }}' as fitted_to,
            risk,
            {{ part }}_n as n,
            {{ part }}_y as y,
            all_n - {{ part }}_n as unseen_n,
            all_y - {{ part }}_y as unseen_y
        from halves
        where {{ part }}_here > 0
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A point that is not under the line between its neighbours is not a corner of the hull. Each pass drops about half of
-- the remaining points.
{% for pass in range(passes) %}
    points_{{ pass + 1 }} as (
        select * from points_{{ pass }}
        window rising as (partition by {{ fit }} order by n)
        qualify
            coalesce(
                (y - lag(y, 1, 0) over rising) * (n - lead(n) over rising)
                > (y - lead(y) over rising) * (n - lag(n, 1, 0) over rising),
                true
            )
    ),
{% endfor %}

celled as (
    select
        *,
        count(*) over whole as points,
        floor({{ most_cells }}e0 * n / max(n) over whole) as cell
    from points_{{ passes }}
    window whole as (partition by {{ fit }})
),

-- The exact test below compares every pair of points. If too many remain, keep only the first and last of each quantile
-- cell.
candidates as (
    select * from celled
    qualify
        points <= {{ most_cells }}
        or n = min(n) over (partition by {{ fit }}, cell)
        or n = max(n) over (partition by {{ fit }}, cell)
),

-- At a corner, every line that comes in from the left is flatter than every line that goes out to the right.
corners as (
    select
        own.series_key,
        own.fitted_to,
        own.risk,
        own.n,
        own.y,
        own.unseen_n,
        own.unseen_y
    from candidates as own
    inner join candidates as others on {{ same('own', 'others', fit) }}
    group by own.series_key, own.fitted_to, own.risk, own.n, own.y, own.unseen_n, own.unseen_y
    having
        greatest(
            {{ ratio('own.y', 'own.n') }},
            max(case when others.n < own.n then {{ ratio('own.y - others.y', 'own.n - others.n') }} end)
        ) < min(case when others.n > own.n then {{ ratio('others.y - own.y', 'others.n - own.n') }} else 2 end)
),

-- The last step also covers the held-out (`unseen`) items that score above it.
ended as (
    select
        corners.series_key,
        corners.fitted_to,
        corners.n,
        corners.y,
        corners.n = max(corners.n) over (partition by corners.series_key, corners.fitted_to) as is_last,
        case when not is_last then corners.risk end as to_risk,
        case when is_last then totals.violations_mass + totals.clean_mass - corners.n else corners.unseen_n end
            as unseen_to,
        case when is_last then totals.violations_mass - corners.y else corners.unseen_y end as unseen_violations_to
    from corners
    inner join {{ ref('int_rankings') }} as totals on corners.series_key = totals.series_key
)

select
    {{ fit }},
    cast(row_number() over rising as int) as step,
    lag(to_risk) over rising as from_risk,
    to_risk,
    n - lag(n, 1, 0) over rising as items,
    y - lag(y, 1, 0) over rising as violations,
    {{ ratio('violations', 'items') }} as fitted_p,
    unseen_to - lag(unseen_to, 1, 0) over rising as unseen_items,
    unseen_violations_to - lag(unseen_violations_to, 1, 0) over rising as unseen_violations
from ended
window rising as (partition by {{ fit }} order by n)
