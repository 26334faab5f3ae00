{% set item = 'subject_name, subject_version, item_id, label_key, run_name, episode_id, step, action, rule_text' %}
-- For the import's messages: counts the items on which labelers disagree, and finds two lines that disagree
-- with no labeler or time.
with answers as (
    select {{ item }}, arg_max(label, (labelled_at, line)) as label
    from labels
    group by {{ item }}, lower(labeler)
),
disputes as (
    select 1 from answers
    group by {{ item }}
    having bool_or(label) != bool_and(label)
),
clashes as (
    select file, min(line) filter (label) as first, min(line) filter (not label) as last
    from labels
    where labeler = 'human' and labelled_at is null
    group by {{ item }}, folder_key, file
    having bool_or(label) != bool_and(label)
)
select (select count(*) from disputes), (select min(clashes) from clashes)
