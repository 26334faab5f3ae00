-- The first id whose rows cannot be the rules of one message, with what they differ in.
select
    item_id,
    case
        when count(distinct coalesce(text, '')) > 1 then 'different texts'
        when count(distinct coalesce(cluster, '')) > 1 then 'different clusters'
        when count(distinct line) filter (rule_group is null) > 1 then 'no group'
    end as fault
from given_items
join given_predictions using (line)
where item_id is not null
group by item_id
having fault is not null
order by min(line)
limit 1
