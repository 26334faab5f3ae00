{% set pair = 'dataset, version, judge_a, judge_b' %}
{% set metrics = ['brier', 'accuracy'] %}

with

scored as (
    select
        *,
        {{ squared_error('p', 'label') }} as brier,
        {{ outcome(is_correct('p', 'label')) }} as accuracy
    from {{ ref('int_predictions') }}
    where p is not null and label is not null
),

units as (
    select
        a.dataset,
        a.version,
        a.observed_at,
        a.is_current,
        a.judge as judge_a,
        b.judge as judge_b,
        a.unit,
        count(*) as n,
        sum(a.brier) as brier_a,
        sum(b.brier) as brier_b,
        sum(a.accuracy) as accuracy_a,
        sum(b.accuracy) as accuracy_b
    from scored as a
    inner join scored as b on a.folder_key = b.folder_key and a.line = b.line and a.judge < b.judge
    group by all
),

{% for metric in metrics %}
    {{ metric }}_units as (
        select
            {{ pair }},
            {{ metric }}_a - {{ metric }}_b as total,
            n as size
        from units
    ),

    {{ metric }}_moments as (
        {{ ratio_moments(metric ~ '_units', pair) }}
    ),

    {{ metric }}_ends as (
        {{ with_interval(metric ~ '_moments', -1, 1) }}
    ),
{% endfor %}

pairs as (
    select
        {{ pair }},
        observed_at,
        is_current,
        {{ total('n') }} as n,
        count(*) as units,
        {{ ratio('sum(brier_a)', 'sum(n)') }} as brier_a,
        {{ ratio('sum(brier_b)', 'sum(n)') }} as brier_b,
        {{ ratio('sum(accuracy_a)', 'sum(n)') }} as accuracy_a,
        {{ ratio('sum(accuracy_b)', 'sum(n)') }} as accuracy_b
    from units
    group by {{ pair }}, observed_at, is_current
)

select
    pairs.*,
    pairs.brier_a - pairs.brier_b as brier_difference,
    {{ interval_of('brier_difference', 'brier_ends') }},
    pairs.accuracy_a - pairs.accuracy_b as accuracy_difference,
    {{ interval_of('accuracy_difference', 'accuracy_ends') }}
from pairs
{% for metric in metrics %}
    inner join {{ metric }}_ends
        on pairs.dataset = {{ metric }}_ends.dataset
            and pairs.version = {{ metric }}_ends.version
            and pairs.judge_a = {{ metric }}_ends.judge_a
            and pairs.judge_b = {{ metric }}_ends.judge_b
{% endfor %}
order by pairs.dataset, pairs.version, pairs.judge_a, pairs.judge_b
