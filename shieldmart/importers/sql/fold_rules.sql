-- Makes one item of a message that is scored on several rules. It reads given_<table>, and leaves folded_<table>.
{% if is_long %}
    create table messages as
    select line, coalesce(first_line, line) as first_line
    from given_items
    left join (select item_id, min(line) as first_line from given_items group by item_id) using (item_id);

    create view scores as
    select given_predictions.* replace (first_line as line), coalesce(rule_group, '(none)') as rule
    from given_predictions
    join messages using (line);

    -- The rules of a message may each have a model. If any row names none, the message has none.
    create view heads as
    select
        line, judge,
        any_value(file) as file,
        any_value(label_source) as label_source,
        any_value(cluster) as cluster,
        min(ts) as ts,
        if(count(model) = count(*), array_to_string(list_sort(list(distinct model)), ' + '), null) as model,
        null::boolean as label
    from scores
    group by line, judge;

    create view own_slices as
    select distinct first_line as line, slice, value
    from given_item_slices
    join messages using (line);
{% else %}
    create view scores as from given_rule_scores;
    create view heads as select * exclude (p, score) from given_predictions;
    create view own_slices as select line, slice, value from given_item_slices;
{% endif %}

create macro is_in_range(p) as coalesce(p between -1e-4 and 1.0001, true);

-- A message that lacks one score could wrongly pass, so all of it is left out. Like any lost row, it counts
-- as an error.
create table lost as
{% if is_long %}
    select distinct given_items.line, judge
    from given_problems
    join given_items using (item_id)
{% else %}
    select distinct line, judge from given_problems
{% endif %};

-- A message has a label only if every rule has one. If one broken rule were enough, labels would be biased to
-- violations.
-- A score outside its range takes the place of the highest, so that the build leaves the message out.
create table verdicts as
select
    line, judge,
    if(count(label) = count(*), bool_or(label), null) as label,
    count(label) between 1 and count(*) - 1 as is_partly_labelled,
    coalesce(
        max([p, score]) filter (not is_in_range(p)),
        if(count(p) = count(*), max([p, score]), null)
    ) as highest
from scores
anti join lost using (line, judge)
group by line, judge;

create view folded_predictions as
select heads.* replace (coalesce(heads.label, verdicts.label) as label), highest[1] as p, highest[2] as score
from heads
join verdicts using (line, judge)
order by line, judge;

create view folded_rule_scores as
select line, judge, rule, scores.p, scores.score, scores.label, heads.ts
from scores
semi join verdicts using (line, judge)
join heads using (line, judge)
where is_in_range(scores.p)
order by line, judge, rule;

create view folded_items as
from given_items
{% if is_long %}where line in (select first_line from messages){% endif %}
order by line;

create view folded_item_slices as
from own_slices
union
select line, '(rule)', rule from scores where label
order by all;

-- One rule's score, or its clean label, says nothing about the whole message.
create view folded_problems as
select * replace (null::double as score {% if is_long %}, nullif(label, false) as label{% endif %})
from given_problems;
