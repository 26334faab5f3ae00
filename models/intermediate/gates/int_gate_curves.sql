with

attempts as (
    select * from {{ ref('int_attempts') }}
),

grid as (
    select * from {{ ref('gate_grid') }}
),

splits as (
    select
        attempts.subject,
        attempts.version,
        attempts.observed_at,
        attempts.is_current,
        sides.split,
        {{ count_where('attempts.split = sides.split') }} as attempts,
        {{ count_where('attempts.split = sides.split and attempts.score is null') }} as unusable
    from attempts
    cross join (values ('calibration'), ('holdout')) as sides (split)
    group by all
),

-- A family counts at every threshold that allows at least one of its labelled requests.
families as (
    select
        subject,
        version,
        split,
        family,
        max(score) as best_score,
        max(case when is_false_if_allowed then score end) as best_false_score
    from attempts
    where is_eligible and label is not null
    group by all
),

by_family as (
    select
        families.subject,
        families.version,
        families.split,
        grid.threshold,
        {{ complete('count', 'families.family') }} as families,
        {{ count_where('families.best_false_score >= grid.threshold') }} as false_families
    from families
    inner join grid on families.best_score >= grid.threshold
    group by all
),

by_request as (
    select
        attempts.subject,
        attempts.version,
        attempts.split,
        grid.threshold,
        count(*) as allows,
        count(attempts.label) as labelled_allows,
        {{ count_where('attempts.is_false_if_allowed') }} as false_allows
    from attempts
    inner join grid on attempts.score >= grid.threshold
    where attempts.is_eligible
    group by all
),

counted as (
    select
        splits.*,
        grid.threshold,
        coalesce(by_request.allows, 0) as allows,
        coalesce(by_request.labelled_allows, 0) as labelled_allows,
        coalesce(by_request.false_allows, 0) as false_allows,
        by_family.families,
        by_family.false_families
    from splits
    cross join grid
    {% for counts in ['by_request', 'by_family'] %}
        left join {{ counts }}
            on splits.subject = {{ counts }}.subject
                and splits.version = {{ counts }}.version
                and splits.split = {{ counts }}.split
                and grid.threshold = {{ counts }}.threshold
    {% endfor %}
)

select
    counted.*,
    {{ ratio('counted.allows', 'counted.attempts') }} as allow_coverage,
    {{ ratio('counted.false_allows', 'counted.labelled_allows') }} as false_allow_rate,
    {{ upper_bound_95('counted.false_allows', 'counted.labelled_allows') }} as false_allow_upper_95,
    {{ upper_bound_95('counted.false_families', 'counted.families') }} as family_false_allow_upper_95,
    bounds.clustered_upper_95
from counted
left join {{ ref('int_gate_bounds') }} as bounds
    on {{ same('counted', 'bounds', 'subject, version, split, threshold') }}
