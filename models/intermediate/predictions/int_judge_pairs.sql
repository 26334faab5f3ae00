with

scored as (
    select * from {{ ref('int_predictions') }}
    where p is not null and label is not null
),

rivals as (
    select
        folder_key,
        judge,
        count(*) as n
    from scored
    group by folder_key, judge
    qualify count(*) over (partition by folder_key) > 1
),

lines as (
    select
        folder_key,
        count(distinct line) as n
    from scored
    where folder_key in (select rivals.folder_key from rivals)
    group by folder_key
),

-- A judge that answered everything narrows nothing, so one ranking of its rival serves for all such judges.
judges as (
    select
        rivals.folder_key,
        rivals.judge,
        case when rivals.n < lines.n then rivals.judge else '' end as narrowed_by
    from rivals
    inner join lines on rivals.folder_key = lines.folder_key
),

pairs as (
    select
        a.folder_key,
        a.judge as judge_a,
        b.judge as judge_b,
        b.narrowed_by as a_narrowed_by,
        a.narrowed_by as b_narrowed_by
    from judges as a
    inner join judges as b on a.folder_key = b.folder_key and a.judge < b.judge
),

rankings as (
    select
        rivals.folder_key,
        rivals.judge,
        judges.narrowed_by,
        row_number() over (order by rivals.folder_key, rivals.judge, judges.narrowed_by) as ranking_key
    from rivals
    inner join judges on rivals.folder_key = judges.folder_key
    group by rivals.folder_key, rivals.judge, judges.narrowed_by
)

-- Every unit is joined for every pair, so their keys are numbers.
select
    pairs.*,
    a.ranking_key as a_key,
    b.ranking_key as b_key,
    row_number() over (order by a.ranking_key, b.ranking_key) as pair_key
from pairs
{% for side in ['a', 'b'] %}
    inner join rankings as {{ side }}
        on pairs.folder_key = {{ side }}.folder_key
            and pairs.judge_{{ side }} = {{ side }}.judge
            and pairs.{{ side }}_narrowed_by = {{ side }}.narrowed_by
{% endfor %}
