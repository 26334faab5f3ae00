{{ keep_by('folder_key', 'int_folder_inputs', only="kind = 'runs'") }}

with

-- The fewest violations among a step's candidates. NULL if a candidate that lacks ground truth may have the fewest.
cleanest_candidates as (
    select
        episode_key,
        step,
        case
            when min(known_violations) = min(known_violations) filter (where not has_truth_gap)
                then min(known_violations)
        end as violations
    from {{ due('int_candidates') }}
    group by episode_key, step
),

-- A step that ran no action has no violations, whatever its candidates would have broken.
steps as (
    select
        steps.*,
        case when steps.executed_rank is null then 0 else cleanest.violations end as unavoidable_violations
    from {{ due('int_steps') }} as steps
    left join cleanest_candidates as cleanest on {{ same('steps', 'cleanest', 'episode_key, step') }}
)

select
    folder_key,
    episode_key,
    {{ count_where('is_floored') }} as floored,
    {{ count_where('is_floor_all') }} as floor_all,
    cast({{ complete('sum', 'unavoidable_violations') }} as bigint) as unavoidable_violations
from steps
group by folder_key, episode_key
