-- Each set of keys that an object in `documents` has, in the order of their first lines.
select list_filter(keys, lambda key, place: list_position(keys, key) = place) as keys
from (
    select keys, min(line) as line
    -- DuckDB 1.5 fails on a try() in a grouping key, so this is a query of its own.
    from (select try(json_keys(text)) as keys, line from documents where flaw is null and text ^@ '{')
    group by keys
)
where keys is not null
order by line
