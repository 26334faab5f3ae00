{{ keep_by('folder_key', 'int_folder_inputs') }}

with

rankings as (
    {% for side in ['a', 'b'] %}
        select
            {{ side }}_key as ranking_key,
            folder_key,
            judge_{{ side }} as judge,
            {{ side }}_narrowed_by as narrowed_by
        from {{ due('int_judge_pairs') }}
        {{ 'union' if not loop.last }}
    {% endfor %}
),

scored as (
    select predictions.* from {{ due('int_labelled_rows') }} as predictions
    semi join rankings on predictions.folder_key = rankings.folder_key
    where predictions.p is not null
),

rivals as (
    select scored.*
    from scored
    semi join rankings on scored.folder_key = rankings.folder_key and scored.judge = rankings.narrowed_by
),

shared as (
    select
        rankings.folder_key,
        rankings.ranking_key,
        scored.line,
        scored.cluster,
        scored.risk,
        scored.label,
        1 as items,
        {{ squared_error('scored.p', 'scored.label') }} as brier,
        {{ outcome(is_correct('scored.p', 'scored.label')) }} as accuracy
    from rankings
    inner join scored on {{ same('rankings', 'scored', 'folder_key, judge') }}
    left join rivals on {{ same('scored', 'rivals', 'folder_key, line') }} and rankings.narrowed_by = rivals.judge
    where rankings.narrowed_by = '' or rivals.line is not null
),

ranked as (
    {{ with_auroc('shared', 'ranking_key') }}
),

units as (
    select
        folder_key,
        ranking_key,
        min(line) as unit,
        count(*) as size,
        {{ count_where('label') }} as violations,
        sum(brier) as brier_total,
        sum(accuracy) as accuracy_total,
        max(auroc) as auroc,
        sum(auroc_influence) as auroc_influence
    from ranked
    group by folder_key, ranking_key, cluster, case when cluster is null then line end
)

select
    *,
    {{ ratio('sum(brier_total) over whole', 'sum(size) over whole') }} as brier,
    {{ ratio('sum(accuracy_total) over whole', 'sum(size) over whole') }} as accuracy,
    (brier_total - size * brier) / sum(size) over whole as brier_influence,
    (accuracy_total - size * accuracy) / sum(size) over whole as accuracy_influence
from units
window whole as (partition by ranking_key)
