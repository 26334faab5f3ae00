{{ keep_by('batch_key', 'int_batches') }}

-- Independent items share a row if the root of their score is in the same hundredth, and all or none are flagged.
-- Such a row gets a negative `unit`, which no cluster has. The unanswered ones get -1.
select
    batch_key,
    folder_key,
    source_key,
    model,
    day,
    policy_key,
    t_allow,
    decision,
    coalesce(unit, cast(-2 - 2 * floor(100 * sqrt(p)) - cast(is_flagged as int) as bigint), -1) as unit,
    pooled_unit,
    count(*) as items,
    count(p) as answered,
    {{ count_where('is_flagged') }} as flagged,
    {{ count_where("decision = 'block' and has_run and usual_t_allow is not null") }} as not_blocked,
    sum(sqrt(coalesce(p, 0))) as score_roots
from {{ due('int_items') }}
where is_proposal and day is not null and not is_of_one_rule
group by all
