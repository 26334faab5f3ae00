{{ keep_by('batch_key', 'int_batches') }}

-- Independent items share a row, under a `unit` that no cluster has: -1 if unanswered, -3 if flagged, and else -2.
select
    batch_key,
    folder_key,
    source_key,
    model,
    day,
    policy_key,
    t_allow,
    decision,
    coalesce(unit, case when p is null then -1 when is_flagged then -3 else -2 end) as unit,
    pooled_unit,
    count(*) as items,
    count(p) as answered,
    {{ count_where('is_flagged') }} as flagged,
    {{ count_where("decision = 'block' and has_run and usual_t_allow is not null") }} as not_blocked,
    sum(sqrt(coalesce(p, 0))) as score_roots,
    sum(coalesce(p, 0)) as score_sum
from {{ due('int_items') }}
where is_proposal and day is not null and not is_of_one_rule
group by all
