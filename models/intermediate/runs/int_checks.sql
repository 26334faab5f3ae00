{{ config(materialized='view') }}

select
    checks.folder_key,
    checks.episode_key,
    checks.step,
    checks.rank,
    checks.rule_key,
    checks.p,
    checks.ground_truth,
    checks.label_key,
    coalesce(checks.ground_truth, given.label) as label,
    case when checks.ground_truth is not null then 'checker' else given.labeler end as label_source,
    coalesce(given.is_model, false) as is_model_label
from {{ ref('stg_checks') }} as checks
left join {{ ref('int_votes') }} as given
    on {{ same('checks', 'given', 'episode_key, step, rank, rule_key') }}
        and given.is_standing
        and given.episode_key is not null
