{{ keep_by('batch_key', 'int_batches') }}

with

scores as (
    {{ with_rule_cells(due('int_rule_scores')) }}
)

select
    batch_key,
    folder_key,
    judge,
    rule,
    cell,
    max(day) as last_day,
    min(risk) as lowest_risk,
    max(risk) as highest_risk
from scores
where not has_rivals
group by all
