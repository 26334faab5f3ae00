{#
    Each rule's scores have their own scale, so they are made comparable by ranking them among the clean items. The
    `rank_risk` of a cell is minus the number of labelled clean items that score at least as high on its rule.
#}
{{ keep_by('series_key', 'int_rule_folders') }}

with

folders as (
    select * from {{ due('int_rule_folders') }}
),

clean_items as (
    select * from ({{ by_series(due('int_items', 'folder_key')) }})
    where rule_group = '(all)' and is_proposal and is_in_use and not label
),

clean_scores as (
    select
        scores.*,
        clean_items.series_key
    from {{ due('int_rule_scores', 'folder_key') }} as scores
    inner join clean_items on {{ same_item('scores', 'clean_items') }}
    semi join folders on clean_items.series_key = folders.series_key
),

stacked as (
    select
        series_key,
        rule,
        cell,
        risk as lowest_risk,
        risk as highest_risk,
        1 as clean
    from ({{ with_rule_cells('clean_scores') }})

    union all

    select
        folders.series_key,
        cells.rule,
        cells.cell,
        cells.lowest_risk,
        cells.highest_risk,
        0 as clean
    from {{ ref('int_rule_cells') }} as cells
    inner join folders on cells.folder_key = folders.folder_key and (cells.judge is not distinct from folders.judge)
)

select
    series_key,
    rule,
    cell,
    min(lowest_risk) as lowest_risk,
    max(highest_risk) as highest_risk,
    case when cell is not null then 0e0 - sum(sum(clean)) over falling end as rank_risk
from stacked
group by series_key, rule, cell
window falling as (partition by series_key, rule order by cell desc nulls last rows unbounded preceding)
