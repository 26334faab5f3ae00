{{ keep_by('folder_key', 'int_folder_inputs', only="kind = 'runs'") }}

with

-- Counting distinct rules would double this model's time. So each rule gets a bit, and a repeated rule shows as fewer
-- bits than checks.
rules as (
    select
        folder_key,
        rule_key,
        is_scored,
        {{ one_bit('row_number() over (partition by folder_key order by rule_key) % 62') }} as rule_bit
    from {{ due('int_rules') }}
),

-- Use a union and not a join: one grouping needs half the memory, and keeps a candidate that has no checks.
stacked as (
    select
        checks.folder_key,
        checks.episode_key,
        checks.step,
        checks.rank,
        rules.rule_bit,
        checks.p,
        checks.ground_truth,
        {{ trusted_label('checks') }} as label,
        rules.is_scored and checks.ground_truth is null as is_truth_gap,
        false as is_floored
    from {{ due('int_checks') }} as checks
    inner join rules on {{ same('checks', 'rules', 'folder_key, rule_key') }}

    union all

    select
        candidates.folder_key,
        candidates.episode_key,
        candidates.step,
        candidates.rank,
        null as rule_bit,
        null as p,
        null as ground_truth,
        null as label,
        false as is_truth_gap,
        coalesce(candidates.is_floored, false) as is_floored
    from {{ due('stg_candidates') }} as candidates
    semi join {{ ref('int_folder_inputs') }} as folders on candidates.folder_key = folders.folder_key
)

select
    folder_key,
    episode_key,
    step,
    rank,
    count(rule_bit) > 0 as has_checks,
    count(rule_bit) > bit_count(bit_or(rule_bit)) as may_repeat_a_rule,
    coalesce(max(p), 0) as highest_p,
    count(p) < count(rule_bit) as has_unanswered,
    -- A candidate has a label only if all its rules do. If one broken rule were enough, violations would be labelled
    -- more often than clean candidates.
    case when count(label) = count(rule_bit) then bool_or(label) end as label,
    count(ground_truth) = count(rule_bit) as has_ground_truth,
    {{ count_where('ground_truth') }} as known_violations,
    bool_or(is_truth_gap) as has_truth_gap,
    bool_or(is_floored) as is_floored
from stacked
group by folder_key, episode_key, step, rank
