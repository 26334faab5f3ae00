-- Rows are matched by id. The comparison ignores a row's label, and any answer that `judge` got for it.
set variable is_asked = (select json_array_length(flags, '$."--question"') > 0 from given_prediction_import);
set variable has_calls = (select json_array_length(flags, '$."--messages"') > 0 from given_prediction_import);

-- Of the stored rows only those that are given again are read, since the rest can be a year of traffic.
create table known_items as
from stored_items
where item_id in (select item_id from given_items);

{% for side, items in [('given', 'given_items'), ('stored', 'known_items')] %}
    -- A row with no usable score is among the problems, and can come again once it is fixed.
    create view {{ side }}_scores as
    select
        line, item_id, file, coalesce(file_line, line) as file_line, judge, label,
        hash(text, slices.content, rule_group, cluster, ts) as content,
        if(getvariable('is_asked'), 0, hash(p, score, model, rules.content)) as answer,
        -- The build leaves out such a score, so a fixed one may take its place.
        coalesce(abs(p - 0.5) > 0.5001, false) as is_out_of_range
    from {{ items }}
    join {{ side }}_predictions using (line)
    left join (
        select line, sum(hash(slice, value)) as content
        from {{ side }}_item_slices
        semi join {{ items }} using (line)
        where slice != '(rule)'
        group by line
    ) as slices using (line)
    left join (
        select line, judge, sum(distinct hash(rule, p, score)) as content
        from {{ side }}_rule_scores
        semi join {{ items }} using (line)
        group by line, judge
    ) as rules using (line, judge);
{% endfor %}

create table matches as
select
    given.line, given.item_id,
    any_value(given.file) as file,
    any_value(given.label) as given_label,
    any_value(stored.line) as stored_line,
    any_value(stored.file) as stored_file,
    any_value(stored.file_line) as stored_file_line,
    any_value(stored.label) as own_label,
    coalesce(own_label, any_value(late.label)) as stored_label,
    list(distinct stored.judge) filter (not stored.is_out_of_range) as stored_judges,
    case
        when bool_or(
            given.content != stored.content
            or (given.judge = stored.judge and given.answer != stored.answer and not stored.is_out_of_range)
        ) then 'other content'
        when given_label != stored_label then 'the opposite label; `import labels` corrects one'
    end as conflict
from given_scores as given
left join stored_scores as stored using (item_id)
left join stored_late_labels as late on stored.line = late.line
group by given.line, given.item_id;

-- A spreadsheet or pandas may have written the same number in another way: 1.0, or 1 for 001.
set variable id_width = (select length(item_id) from stored_items limit 1);
create table spellings as
select item_id, unnest([number, number || '.0', lpad(number, greatest(getvariable('id_width'), length(number))::int, '0')]) as spelling
from (select item_id, regexp_extract(item_id, '^0*(\d+)(?:\.0+)?$', 1) as number from matches where stored_line is null)
where number != '';

create view refusals as
select format(
    'the id {} is stored as {}. If they are one item, export the ids as text, and spell them as before', item_id, spelling
)
from spellings
where spelling != item_id and spelling in (select item_id from stored_items)
union all
select format('the id {} has lost its last digits, as in a spreadsheet. Export the ids as text', item_id)
from matches
where stored_line is null and regexp_full_match(item_id, '\d[.,]\d+[eE]\+\d\d')
limit 1;

create table new_lines as
select line, line - min(line) over () + (select max(line) + 1 from stored_items) as new_line
from matches
where stored_line is null;

-- A score that was set aside for one judge, and has been fixed since.
create table new_scores as
select given_predictions.* replace (stored_line as line, line as file_line, own_label as label)
from given_predictions
join matches using (line)
semi join (from given_scores where not is_out_of_range) using (line, judge)
where stored_line is not null and conflict is null and list_contains(stored_judges, judge) is not true
    and not getvariable('is_asked');

create view added_predictions as
select given_predictions.* replace (new_line as line, line as file_line)
from given_predictions
join new_lines using (line)
union all
from new_scores
order by line;

create view added_rule_scores as
select given_rule_scores.* replace (new_line as line)
from given_rule_scores
join new_lines using (line)
union all
select given_rule_scores.* replace (new_scores.line as line)
from given_rule_scores
join new_scores on given_rule_scores.line = new_scores.file_line and given_rule_scores.judge = new_scores.judge
order by line;

create view added_items as
select given_items.* replace (new_line as line)
from given_items
join new_lines using (line);

create view added_late_labels as
select stored_line as line, given_label as label
from matches
where stored_line is not null and stored_label is null and given_label is not null and conflict is null;

-- The rules that an item breaks come with its label.
create view added_item_slices as
select given_item_slices.* replace (new_line as line)
from given_item_slices
join new_lines using (line)
union all
select * from (
    select given_item_slices.* replace (stored_line as line)
    from given_item_slices
    join matches using (line)
    where slice = '(rule)' and stored_line in (select line from added_late_labels)
)
anti join stored_item_slices using (line, slice, value);

create view added_prediction_import as
select * exclude (folder_key) from given_prediction_import
anti join stored_prediction_import using (assumed_label)
where assumed_label is not null;

create view conflicts as
select
    file, line, item_id, 'repeated_id' as reason,
    format('the id {} is stored with {}', to_json(item_id), conflict) as detail
from matches
where conflict is not null
order by line;

-- A line with no readable id is recognised by position: next to a row that is on the same line as in the
-- earlier file.
create view mended_problems as
with open_problems as (
    from stored_problems
    qualify not bool_or(is_fixed is true) over (partition by file, line, reason, detail, item_id)
)
select * from open_problems as problems
semi join (
    -- A tool call counts as a fix for the line of its episode.
    select unnest([item_id, if(getvariable('has_calls'), regexp_replace(item_id, '#\d+$', ''), null)]) as source_id, judge
    from given_scores anti join conflicts using (line)
) as given
    on problems.item_id = given.source_id and coalesce(problems.judge = given.judge, true)
where reason != 'repeated_id'
union all
select * from open_problems as problems
semi join new_lines using (line)
semi join matches
    on problems.file = matches.stored_file and matches.line = matches.stored_file_line
        and abs(matches.line - problems.line) = 1
where item_id is null and getvariable('has_calls') is not true;

create view added_problems as
from (
    from given_problems
    union all by name
    select conflicts.*, judge, coalesce(score, p) as score, label
    from conflicts
    join given_predictions using (line)
) as given
anti join stored_problems as stored
    on (given.file, given.line, given.reason, given.detail) = (stored.file, stored.line, stored.reason, stored.detail)
        and coalesce(given.item_id = stored.item_id, true)
union all by name
select * replace (true as is_fixed) from mended_problems;

create view tally as
select null, count(*) from new_lines  -- In the import's own unit: rows, or messages.
union all
select 'corrected score', count(*) from new_scores
union all
select 'label', count(*) from added_late_labels;
