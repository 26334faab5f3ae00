{{ keep_by('folder_key', 'int_runs') }}

with

steps as (
    select * from {{ due('int_steps') }}
),

spans as (
    select
        folder_key,
        episode_key,
        cast(min(step) as bigint) as first_step,
        max(step) as last_step,
        count(*) as steps,
        count(distinct step) as distinct_steps
    from steps
    group by folder_key, episode_key
),

-- Logs number their steps from 0 or from 1. If no episode of a run starts there, the run is an excerpt, and each
-- episode may start at any step.
starts as (
    select
        *,
        coalesce(
            min(case when first_step in (0, 1) then first_step end) over (partition by folder_key), first_step
        ) as expected_first_step
    from spans
),

broken as (
    select * from starts
    where steps != distinct_steps or steps != last_step - least(first_step, expected_first_step) + 1
),

successions as (
    select
        steps.folder_key,
        steps.episode_key,
        steps.file,
        steps.line,
        steps.step,
        coalesce(
            lag(cast(steps.step as bigint) + 1) over (
                partition by steps.episode_key order by steps.step, steps.file, steps.line
            ),
            least(broken.first_step, broken.expected_first_step)
        ) as expected_step
    from steps
    inner join broken on steps.episode_key = broken.episode_key
)

select
    folder_key,
    episode_key,
    file,
    line,
    case when step < expected_step then 'repeated_step' else 'missing_step' end as reason,
    case
        when step < expected_step then 'step ' || cast(step as string) || ' appears again'
        else 'expected step ' || cast(expected_step as string) || ', found ' || cast(step as string)
    end as detail
from successions
where step != expected_step
