-- Each set of keys that an object in `documents` has, in the order of their first lines.
select list_filter(keys, lambda key, place: list_position(keys, key) = place) as keys
from (
    select try(json_keys(text)) as keys, min(line) as line
    from documents
    where flaw is null and text ^@ '{'
    group by all
)
where keys is not null
order by line
