{{ keep_by('folder_key', 'int_folder_inputs', only='has_open_checks') }}

with

labels as (
    select * from {{ ref('int_labels') }}
),

open_checks as (
    select checks.* from {{ due('stg_checks') }} as checks
    semi join {{ ref('int_folder_inputs') }} as folders on checks.folder_key = folders.folder_key
    where checks.ground_truth is null
),

episodes as (
    select * from {{ ref('int_step_totals') }}
),

rules as (
    select * from {{ ref('int_rules') }}
),

by_key as (
    select
        labels.folder_key,
        labels.line,
        open_checks.episode_key,
        open_checks.step,
        open_checks.rank,
        open_checks.rule_key,
        false as is_carried
    from labels
    inner join open_checks on labels.label_key = open_checks.label_key
),

placed as (
    select
        labels.folder_key,
        labels.line,
        checks.episode_key,
        checks.step,
        checks.rank,
        checks.rule_key,
        coalesce(checks.label_key, '') as content,
        -- The runs that the labeler could have meant: those stored before the label, or else the first one after it.
        rank() over (
            partition by labels.folder_key, labels.line order by greatest(folders.recorded_at, labels.recorded_at)
        ) = 1 as is_meant
    from labels
    inner join episodes
        on labels.episode_id = episodes.episode_id
            and coalesce(labels.run_name, episodes.run_name) = episodes.run_name
    inner join {{ ref('int_folders') }} as folders on episodes.folder_key = folders.folder_key
    inner join rules on episodes.folder_key = rules.folder_key and labels.rule_text = rules.rule_text
    inner join {{ ref('stg_candidates') }} as candidates
        on episodes.episode_key = candidates.episode_key
            and labels.step = candidates.step
            and candidates.action in (labels.action, labels.erased_action)
    inner join {{ ref('stg_checks') }} as checks
        on {{ same('candidates', 'checks', 'episode_key, step, rank') }} and rules.rule_key = checks.rule_key
    -- A check that was logged without facts has no key, so only its episode, step, action and rule can identify it.
    where checks.ground_truth is null and (labels.label_key is null or checks.label_key is null)
),

meant as (
    select
        *,
        min(case when is_meant then content end) over one_label as first_content,
        max(case when is_meant then content end) over one_label as last_content
    from placed
    window one_label as (partition by folder_key, line)
),

-- If the runs that the labeler could have meant have different facts at this step, the label is ambiguous and matches
-- nothing. It carries over to a later run only if that run has the same facts.
by_place as (
    select
        folder_key,
        line,
        episode_key,
        step,
        rank,
        rule_key,
        not is_meant as is_carried
    from meant
    where content = first_content and content = last_content and (is_meant or content != '')
),

named_checks as (
    select
        episodes.run_name,
        {{ action_id('episodes.episode_id', 'open_checks.step', 'open_checks.rank') }} as item_id,
        open_checks.*,
        rules.rule_text
    from open_checks
    inner join episodes on open_checks.episode_key = episodes.episode_key
    inner join rules on episodes.folder_key = rules.folder_key and open_checks.rule_key = rules.rule_key
    where episodes.run_name in (select labels.subject_name from labels)
),

by_id as (
    select
        labels.folder_key,
        labels.line,
        named_checks.episode_key,
        named_checks.step,
        named_checks.rank,
        named_checks.rule_key,
        false as is_carried
    from labels
    inner join named_checks
        on labels.subject_name = named_checks.run_name
            and labels.item_id = named_checks.item_id
            and trim(coalesce(labels.rule_text, named_checks.rule_text)) = trim(named_checks.rule_text)
    -- A label that names no rule matches only if the action has exactly one check without ground truth.
    qualify labels.rule_text is not null or count(*) over (partition by labels.folder_key, labels.line) = 1
),

reached as (
    select * from by_id
    union all
    select * from by_key
    union all
    select * from by_place
)

select
    {{ label_columns('labels') }},
    reached.is_carried,
    episodes.folder_key,
    reached.episode_key,
    reached.step,
    reached.rank,
    reached.rule_key
from reached
inner join labels on {{ same('reached', 'labels', 'folder_key, line') }}
inner join episodes on reached.episode_key = episodes.episode_key
