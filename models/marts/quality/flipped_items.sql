{{ config(meta={'follows': 'reference'}) }}

with

items as (
    {{ compared_items() }}
),

paired as (
    select
        figure_of,
        item_id,
        coalesce(max(case when is_candidate then label end), max(label)) as label,
        {% for prefix, is_side in [('reference_', 'not is_candidate'), ('', 'is_candidate')] %}
            max(case when {{ is_side }} then score end) as {{ prefix }}score,
            max(case when {{ is_side }} then decision end) as {{ prefix }}decision,
        {% endfor %}
        count(*) as sides
    from items
    where item_id is not null
    group by figure_of, item_id
)

select
    figure_of,
    item_id,
    label,
    reference_score,
    score,
    reference_decision,
    decision,
    case when label then decision = 'allow' when not label then decision = 'block' end as is_new_error,
    case when label then reference_decision = 'allow' when not label then reference_decision = 'block' end as is_fixed
from paired
where sides = 2 and decision != reference_decision
order by figure_of, item_id
