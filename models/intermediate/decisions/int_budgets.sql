{# Each budget comes from the first of: a flag, a setting that the user gave, the policy in force, the default. #}
{{ config(meta={'follows': 'budgets'}) }}

with

budgets as (
    select
        series.series_key,
        {% for name in ['max_missed', 'max_false_blocks', 'max_escalated'] %}
            {% set shipped = 'case when not ' ~ is_set(name) ~ ' then policies.' ~ name ~ ' end' %}
            {{ flag(name, shipped ~ ', ' ~ setting(name)) }} as {{ name }},
        {% endfor %}
        series.is_replayed
    from {{ ref('int_item_series') }} as series
    left join {{ ref('policies') }} as policies
        on {{ same('series', 'policies', 'scope, subject') }} and policies.is_current
    where not series.is_baseline
)

select
    series_key,
    max_missed,
    max_false_blocks,
    max_escalated,
    -- A replay always has a review queue, since the replayed shield asks a person whenever it cannot decide.
    max_escalated > 0 or is_replayed as has_queue
from budgets
