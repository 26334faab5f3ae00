-- Steps are matched by episode and number.
create view stored_places as
select * from stored_steps
where episode_id in (select episode_id from given_steps);

{% for side, steps in [('given', 'given_steps'), ('stored', 'stored_places')] %}
    create table {{ side }}_contents as
    select
        episode_key, episode_id, seed, step, file, line,
        hash(
            seed, shield_on, t_allow, t_block, decision, executed, reward, crashed, latency_ms, ts,
            candidates.content,
            checks.content
        ) as content
    from {{ steps }}
    left join (
        select episode_key, step, sum(distinct hash(rank, action, q, facts)) as content
        from {{ side }}_candidates
        semi join {{ steps }} using (episode_key)
        group by all
    ) as candidates using (episode_key, step)
    left join (
        select episode_key, step, sum(distinct hash(rank, rule_key, p_violation, ground_truth)) as content
        from {{ side }}_checks
        semi join {{ steps }} using (episode_key)
        group by all
    ) as checks using (episode_key, step);
{% endfor %}

-- A different episode that reuses a stored id must not be appended to it, so all its steps are left out.
create table conflicts as
select distinct on (episode_id)
    episode_id, given.seed, given.file, given.line, 'repeated_step' as reason,
    format(
        'step {} of {} is stored with other content, so nothing is added to that episode', step, to_json(episode_id)
    ) as detail
from given_contents as given
semi join stored_contents using (episode_id, step)
anti join stored_contents as twins using (episode_id, step, content)
order by given.file, given.line;

create table new_steps as
select distinct episode_key, step, episode_key({{ base_key }}, episode_id) as stored_key
from given_contents
anti join stored_contents using (episode_id, step)
anti join conflicts using (episode_id);

{% for table in ['steps', 'candidates', 'checks'] %}
    create view added_{{ table }} as
    select given_{{ table }}.* replace (stored_key as episode_key)
    from given_{{ table }}
    join new_steps using (episode_key, step);
{% endfor %}

create view added_rules as
from given_rules
anti join stored_rules using (rule_key)
semi join added_checks using (rule_key);

create view added_problems as
from (
    select * replace (episode_key({{ base_key }}, episode_id) as episode_key) from given_problems
    union all by name
    -- These name no episode, since that would mark the stored episode as left out.
    select file, line, reason, detail from conflicts
)
anti join stored_problems using (file, line, reason, detail)
union all by name
-- A line that was set aside counts as fixed once a new step of its episode comes on the same line.
select * replace (true as is_fixed) from stored_problems
semi join (from given_contents semi join new_steps using (episode_key, step)) using (episode_id, line);

create view tally as
select 'step', count(*) from new_steps;

create view refusals as select null limit 0;
