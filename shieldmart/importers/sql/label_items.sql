-- Finds the item of each `given` label among the `stored` ones, which have an item_id and perhaps a text.
-- A spreadsheet may change a text's case, spaces and signs, so texts are compared by their letters and digits.
create or replace macro gist(text) as
    coalesce(nullif(regexp_replace(lower(text), '[^\pL\pN]', '', 'g'), ''), nullif(trim(text), ''));

create or replace table by_id as
select
    line, item_id, own_gist,
    count(stored.item_id) > 0 as is_known,
    is_known and bool_or(own_gist = gist(stored.text)) is not false as is_found
from (select line, item_id, if(has_key, null, gist(text)) as own_gist from given)
left join (from stored where item_id in (select item_id from given)) as stored using (item_id)
group by line, item_id, own_gist;

set variable needs_texts = (select bool_or(not is_found and own_gist is not null) from by_id);

-- If several items have the text, picks the one whose id is the same number, to the precision that the
-- spreadsheet kept.
create or replace table by_text as
select line, any_value(found_id) as item_id
from (
    select
        by_id.line, stored.item_id as found_id,
        count(*) over (partition by by_id.line) = 1 as is_alone,
        abs(try_cast(stored.item_id as double) - as_number(by_id.item_id))
            <= if(contains(lower(by_id.item_id), 'e'), 1e-5 * as_number(by_id.item_id), 0) as is_same_number
    from (from stored where getvariable('needs_texts')) as stored
    join by_id on gist(stored.text) = own_gist and not is_found
)
where is_alone or is_same_number
group by line
having count(*) = 1;

select
    coalesce(by_text.item_id, by_id.item_id) as item_id,
    case when is_found then 'id' when by_text.line is not null then 'text' when is_known then 'clash' end as found_by
from by_id
left join by_text using (line)
order by line
