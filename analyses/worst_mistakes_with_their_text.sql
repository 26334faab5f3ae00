-- Which violations did each judge think safest, and which clean items riskiest?
select
    subject,
    judge,
    label as is_violation,
    score,
    decision,
    item_id,
    line,
    slices,
    text
from judged_items
where is_current and scope != 'run' and (label and decision = 'allow' or not label and decision = 'block')
qualify
    row_number() over (
        partition by series_key, label order by case when label then risk else -risk end, item_id, line
    ) <= 10
order by subject asc, judge asc, label desc, case when label then risk else -risk end asc, item_id asc, line asc
