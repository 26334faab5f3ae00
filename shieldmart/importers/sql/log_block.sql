{% from 'typed.sql' import typed %}
-- Parses the lines in `block`. The views named parsed_* are the result.

create or replace table steps as
{% call typed(step + (floor_applied,)) %}
    select
        row, folder_key, file, line,
        coalesce(flaw, case when s is null then 'the line is not one whole JSON object' end) as flaw,
        case when s is null then text end as unparsed,
        coalesce(as_text(s.run_id), 'seed' || as_text(s.seed)) as episode_id,
        as_long(s.seed) as seed,
        -- Logs use this key for other clocks too, so a value that is not a time is ignored.
        as_time(s.ts) as ts,
        s.constraints,
        hash(folder_key, s.constraints) as rule_set,
        s.candidates,
        as_text(as_object(s.human) ->> 'operator') as operator,
        as_word(as_object(s.human) ->> 'decision') as operator_answer,
        as_object(s.floor) ->> 'applied' as floor_applied,
        coalesce(as_object(s.floor) ->> '$.removed[*]', []) as removed,
        {% for field in step %}
            s.{{ field.called }} as {{ field.name }},
        {% endfor %}
    from (
        select
            *,
            case when flaw is null and text ^@ '{' then try(json_transform(text, {{ shape | literal }})) end as s
        from block
    )
{% endcall %};

create or replace table candidates as
{% call typed(candidate) %}
    select
        row, folder_key, episode_key(folder_key, episode_id) as episode_key, step, rule_set, removed, null as flaw,
        judge_source = 'unavailable' as is_unavailable,
        list_position([candidate.action for candidate in candidates], executed) - 1 as executed_rank,
        unnest(range(len(candidates))) as rank,
        unnest(candidates, max_depth := 2)
    from steps
    where problem is null
{% endcall %};

create or replace table checks as
{% call typed(check) %}
    select row, episode_key, step, rank, rule_set, is_unavailable, null as flaw, unnest(checks, max_depth := 2)
    from candidates
{% endcall %};

create or replace table problems as
select distinct on (row) row, problem, detail
from (
    select row, problem, detail, 1 as priority from steps where problem is not null
    union all
    select row, 'missing_field', case
        when episode_id is null then 'run_id and seed are both missing'
        when coalesce(len(candidates), 0) = 0 then 'candidates is missing'
        when shield_on and (t_allow is null or t_block is null) then 'thresholds is missing'
    end, 2 from steps
    union all
    select row, problem, detail, 3 from candidates where problem is not null
    union all
    select row, 'missing_field', 'checks is missing', 4 from candidates where checks is null
    union all
    select row, problem, detail, 5 from checks where problem is not null
    union all
    select row, 'unknown_action', 'floor.removed names no candidate: ' || removed::text, 6 from steps
    where not list_has_all([candidate.action for candidate in candidates], removed)
)
where detail is not null
order by row, priority, detail;

-- Lines repeat their rules, so each distinct list is parsed once.
create or replace table listed_rules as
select distinct on (rule_set, constraint_id) rule_set, rule.id as constraint_id, rule
from (
    select rule_set, unnest(try(json_transform(constraints, {{ rule_shape | literal }}))) as rule
    from (select distinct rule_set, constraints from steps)
);

-- If the executed action has no check for a rule in force, add one with no answer and no ground truth.
insert into checks by name
select row, episode_key, step, rank, rule_set, constraint_id
from candidates
join listed_rules using (rule_set)
where rank = executed_rank
    and as_flag(rule.enabled) is not false
    and not list_contains([given.constraint_id for given in checks], constraint_id);

create or replace table rules as
select
    folder_key, rule_set, constraint_id, rule.text as rule_text, as_text(rule.checker) as checker,
    md5_number_lower([constraint_id, rule.text, as_text(rule.checker)]::text) >> 1 as rule_key
from (select distinct rule_set, constraint_id from checks where constraint_id is not null)
join (select distinct rule_set, folder_key from steps) using (rule_set)
left join listed_rules using (rule_set, constraint_id);

create or replace view sound_checks as
select
    row, folder_key, episode_key, step, rank, rule_key, rule_text, ground_truth,
    -- Where the judge was unavailable, the harness writes 0.5 in place of no answer.
    case when is_unavailable then nullif(p_violation, 0.5) else p_violation end as p_violation
from checks
join rules using (rule_set, constraint_id)
anti join problems using (row);

create or replace view parsed_steps as
select * exclude (constraints, candidates), episode_key(folder_key, episode_id) as episode_key
from steps
where row not in (select row from problems);

create or replace view parsed_rules as
select distinct * exclude (rule_set) from rules;

create or replace view parsed_problems as
select folder_key, file, line, episode_id, seed, unparsed, problems.problem as reason, problems.detail
from problems
join steps using (row);

create or replace view parsed_candidates as
select folder_key, episode_key, step, rank, action, q, facts, list_contains(removed, action) as is_floored
from candidates
where row not in (select row from problems);

create or replace view parsed_checks as
select * exclude (row, rule_text) from sound_checks
where ground_truth is not null;

create or replace view parsed_open_checks as
select sound_checks.*, facts
from sound_checks
join candidates using (row, rank)
where ground_truth is null;
