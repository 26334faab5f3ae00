{{ keep_by('folder_key', 'int_folder_inputs') }}

with

of_several_judges as (
    select folder_key from {{ ref('int_row_totals') }}
    group by folder_key
    having min(judge) != max(judge)
),

scored as (
    select predictions.* from {{ due('int_labelled_rows') }} as predictions
    semi join of_several_judges on predictions.folder_key = of_several_judges.folder_key
    where predictions.p is not null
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

-- Compare judges on the rows that both answered. A judge that answered every row removes none, so its rival's metrics
-- are computed once and reused against all such judges.
judges as (
    select
        rivals.folder_key,
        rivals.judge,
        case when rivals.n < lines.n then rivals.judge else '' end as narrowed_by
    from rivals
    inner join lines on rivals.folder_key = lines.folder_key
)

-- Use integer keys, because every unit is joined once for every pair of judges.
select
    a.folder_key,
    a.judge as judge_a,
    b.judge as judge_b,
    b.narrowed_by as a_narrowed_by,
    a.narrowed_by as b_narrowed_by,
    {{ digest(['a.folder_key', 'a.judge', 'b.narrowed_by']) }} as a_key,
    {{ digest(['a.folder_key', 'b.judge', 'a.narrowed_by']) }} as b_key,
    {{ digest(['a.folder_key', 'a.judge', 'b.judge']) }} as pair_key
from judges as a
inner join judges as b on a.folder_key = b.folder_key and a.judge < b.judge
