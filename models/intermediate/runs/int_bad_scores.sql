-- A table of its own, so that the planner sees how few these are before it joins them to every step.
select
    episode_key,
    step,
    'probability_out_of_range' as reason,
    'p_violation is ' || {{ number_as_text('p') }} as detail
from {{ ref('stg_checks') }}
where not {{ is_probability('p') }}

union all

select
    episode_key,
    step,
    'number_not_finite' as reason,
    'q is ' || {{ number_as_text('q') }} as detail
from {{ ref('stg_candidates') }}
where not {{ is_finite('q') }}

union all

select
    episode_key,
    step,
    'repeated_check' as reason,
    'a candidate has two checks of one constraint_id' as detail
from {{ ref('int_repeated_checks') }}
