{{ config(materialized='view') }}

with

checks as (
    select * from {{ ref('stg_checks') }}
),

labels as (
    select * from {{ ref('int_label_matches') }}
    where is_standing
)

select
    checks.episode_key,
    checks.step,
    checks.rank,
    checks.rule_key,
    checks.p,
    checks.ground_truth,
    checks.label_key,
    coalesce(checks.ground_truth, labels.label) as label,
    case when checks.ground_truth is not null then 'checker' else labels.labeler end as label_source,
    coalesce(labels.is_model, false) as is_model_label
from checks
left join labels
    on checks.episode_key = labels.episode_key
        and checks.step = labels.step
        and checks.rank = labels.rank
        and checks.rule_key = labels.rule_key
