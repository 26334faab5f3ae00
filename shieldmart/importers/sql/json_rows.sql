-- The values of some keys. Where an object has a key twice the last one counts, as in Python and JavaScript.
select
    line,
    coalesce(flaw, case when keys is null then 'the line is not one whole JSON object' end) as flaw,
    {% for key in keys %}
        texts[-list_position(list_reverse(keys), {{ key | literal }})] as c{{ loop.index0 }},
    {% endfor %}
from (
    select line, flaw, try(json_keys(object)) as keys, try(object ->> '$.*') as texts
    from (select *, case when flaw is null and text ^@ '{' then text end as object from documents)
)
