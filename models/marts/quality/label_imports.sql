with

labels as (
    select * from {{ ref('int_labels') }}
),

matched as (
    {% for matches in ['int_label_matches', 'int_row_label_matches', 'int_grade_matches'] %}
        select
            folder_key,
            line
        from {{ ref(matches) }}
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    labels.dataset,
    labels.version,
    count(*) as labels,
    count(*) - count(matched.line) as unmatched
from labels
left join matched on labels.folder_key = matched.folder_key and labels.line = matched.line
group by labels.dataset, labels.version
order by labels.dataset, labels.version
