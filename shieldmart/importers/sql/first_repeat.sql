-- The first line in `keys` that repeats an earlier one's key.
select key, min(line) as first_line, min(line, 2)[2] as second_line
from keys
where key in (select key from keys group by key having count(*) > 1)
group by key
order by second_line
limit 1
