-- Rows are matched by id. A row's content is all but its label, and any answer that `judge` got for it.
set variable is_asked = (select json_array_length(flags, '$."--question"') > 0 from given_prediction_import);

{% for side in ['given', 'stored'] %}
    create view {{ side }}_rows as
    select
        line, item_id, file, label,
        hash(text, scores.content, slices.content) as content
    from {{ side }}_items
    -- A row with no usable score is among the problems, and can come again once it is mended.
    join (
        select
            line, any_value(file) as file, bool_or(label) as label,
            sum(hash(judge, rule_group, cluster, ts, if(getvariable('is_asked'), 0, hash(p, score, model)))) as content
        from {{ side }}_predictions
        group by line
    ) as scores using (line)
    left join (
        select line, sum(hash(slice, value)) as content from {{ side }}_item_slices group by line
    ) as slices using (line);
{% endfor %}

create table matches as
select
    given.line, given.item_id, given.file, given.label,
    stored.line as stored_line,
    coalesce(stored.label, late.label) as stored_label,
    case
        when given.content != stored.content then 'other content'
        when given.label != stored_label then 'the opposite label; `import labels` corrects one'
    end as conflict
from given_rows as given
left join stored_rows as stored using (item_id)
left join stored_late_labels as late on stored.line = late.line;

create table new_lines as
select line, line - min(line) over () + (select max(line) + 1 from stored_items) as new_line
from matches
where stored_line is null;

create view added_predictions as
select given_predictions.* replace (new_line as line, line as file_line)
from given_predictions
join new_lines using (line)
order by new_line;

{% for table in ['items', 'item_slices'] %}
    create view added_{{ table }} as
    select given_{{ table }}.* replace (new_line as line)
    from given_{{ table }}
    join new_lines using (line);
{% endfor %}

create view added_late_labels as
select stored_line as line, label
from matches
where stored_line is not null and stored_label is null and label is not null and conflict is null;

create view added_prediction_import as
select * exclude (folder_key) from given_prediction_import
where doubtful_labels is not null
except
select * exclude (folder_key) from stored_prediction_import;

create view conflicts as
select file, line, 'repeated_id' as reason, format('the id {} is stored with {}', to_json(item_id), conflict) as detail
from matches
where conflict is not null
order by line;

create view added_problems as
from (select file, line, reason, detail from given_problems union all from conflicts)
anti join stored_problems using (file, line, reason, detail);

create view tally as
select 'row', count(*) from new_lines
union all
select 'label', count(*) from added_late_labels;
