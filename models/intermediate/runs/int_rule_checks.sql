{{ keep_by('folder_key', 'int_runs') }}

with

counts as (
    select
        folder_key,
        episode_key,
        rule_key,
        count(*) as checks,
        count(p) as answered,
        count(ground_truth) as with_ground_truth
    from {{ due('stg_checks') }}
    group by folder_key, episode_key, rule_key
)

select counts.* from counts
semi join {{ ref('int_runs') }} as runs on counts.folder_key = runs.folder_key and not runs.is_retired
