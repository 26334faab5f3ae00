{{ keep_by('folder_key', 'int_runs') }}

with

steps as (
    select * from {{ due('stg_steps') }}
),

choices as (
    select * from {{ due('int_steps') }}
),

-- A repeated step also repeats its checks. Do not report that as a second problem.
suspects as (
    select candidates.* from {{ due('int_candidates') }} as candidates
    anti join {{ ref('int_broken_sequences') }} as broken on candidates.episode_key = broken.episode_key
    where candidates.may_repeat_a_rule
),

bad_scores as (
    select
        episode_key,
        step,
        'probability_out_of_range' as reason,
        'p_violation is ' || {{ number_as_text('p') }} as detail
    from {{ due('stg_checks') }}
    where not {{ is_probability('p') }}

    union all

    select
        episode_key,
        step,
        'number_not_finite' as reason,
        'q is ' || {{ number_as_text('q') }} as detail
    from {{ due('stg_candidates') }}
    where not {{ is_finite('q') }}

    union all

    select
        checks.episode_key,
        checks.step,
        'repeated_check' as reason,
        'a candidate has two checks of one constraint_id' as detail
    from {{ due('stg_checks') }} as checks
    semi join suspects on {{ same('checks', 'suspects', 'episode_key, step, rank') }}
    group by checks.episode_key, checks.step
    having count(*) > count(distinct concat(checks.rank, ' ', checks.rule_key))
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
    semi join choices on {{ same('steps', 'choices', 'episode_key, step') }} and choices.executed_rank is null
    -- Only a step that was refused may have no executed action.
    where
        steps.executed is not null
        or steps.decision in ('allow', 'fallback')
        or steps.operator_answer in ('approve', 'override')

    union all

    select
        steps.episode_key,
        steps.file,
        steps.line,
        'ambiguous_action' as reason,
        'executed is ' || steps.executed || ', which names several candidates; give each its own name' as detail
    from steps
    semi join choices on {{ same('steps', 'choices', 'episode_key, step') }} and choices.is_name_shared
    -- An allowed or approved action is always the proposal, so a shared name is not ambiguous there.
    where steps.decision != 'allow' and (steps.operator_answer is distinct from 'approve')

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
    inner join {{ ref('int_runs') }} as runs on steps.folder_key = runs.folder_key
),

found as (
    select * from problems
    where detail is not null

    union all

    select
        steps.episode_key,
        steps.file,
        steps.line,
        bad_scores.reason,
        bad_scores.detail
    from steps
    inner join bad_scores on {{ same('steps', 'bad_scores', 'episode_key, step') }}
)

select
    episodes.folder_key,
    found.*
from found
inner join {{ due('int_step_totals') }} as episodes on found.episode_key = episodes.episode_key
