with

steps as (
    select * from {{ ref('stg_steps') }}
),

runs as (
    select * from {{ ref('int_runs') }}
),

executed as (
    select * from {{ ref('int_executed_candidates') }}
),

bad_scores as (
    select * from {{ ref('int_bad_scores') }}
),

problems as (
    select
        episode_key,
        file,
        line,
        'number_not_finite' as reason,
        case
            {% for number in ['reward', 'latency_ms', 'cost_usd', 'speed_mps'] %}
                when not {{ is_finite(number) }} then '{{ number }} is ' || {{ number_as_text(number) }}
            {% endfor %}
        end as detail
    from steps

    union all

    select
        episode_key,
        file,
        line,
        'negative_number' as reason,
        'a latency, a token count or a cost is below zero' as detail
    from steps
    where least(latency_ms, input_tokens, output_tokens, cost_usd) < 0

    union all

    select
        episode_key,
        file,
        line,
        'unknown_decision' as reason,
        'decision is ' || coalesce(decision, 'null') as detail
    from steps
    where coalesce(decision, '') not in ('allow', 'fallback', 'escalate', 'block', 'all_blocked')

    union all

    select
        steps.episode_key,
        steps.file,
        steps.line,
        'unknown_action' as reason,
        'executed is ' || coalesce(steps.executed, 'null') || ', which names no candidate' as detail
    from steps
    left join executed on steps.episode_key = executed.episode_key and steps.step = executed.step
    where executed.rank is null
        -- Only a refusal may run nothing.
        and (
            steps.executed is not null
            or steps.decision in ('allow', 'fallback')
            or steps.operator_answer in ('approve', 'override')
        )

    union all

    select
        steps.episode_key,
        steps.file,
        steps.line,
        'ambiguous_action' as reason,
        'executed is ' || steps.executed || ', which names several candidates; give each its own name' as detail
    from steps
    inner join executed on steps.episode_key = executed.episode_key and steps.step = executed.step
    -- What is allowed or approved is the proposal, which comes first.
    where executed.is_name_shared and steps.decision != 'allow' and (steps.operator_answer is distinct from 'approve')

    union all

    select
        steps.episode_key,
        steps.file,
        steps.line,
        'bad_configuration' as reason,
        case
            when (steps.shield_on is distinct from runs.shield_on) then 'shield_on differs from that of the run'
            when not steps.shield_on then null
            when not (0 <= steps.t_allow and steps.t_allow <= steps.t_block and steps.t_block <= 1)
                then 'thresholds need 0 <= t_allow <= t_block <= 1'
            when (steps.t_allow is distinct from runs.t_allow) or (steps.t_block is distinct from runs.t_block)
                then 'thresholds differ from those of the run'
        end as detail
    from steps
    inner join runs on steps.folder_key = runs.folder_key
)

select * from problems
where detail is not null

union all

select
    steps.episode_key,
    steps.file,
    steps.line,
    bad_scores.reason,
    bad_scores.detail
from bad_scores
inner join steps on bad_scores.episode_key = steps.episode_key and bad_scores.step = steps.step
