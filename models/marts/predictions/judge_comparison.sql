{% set pair = 'dataset, version, judge_a, judge_b' %}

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

residuals as (
    select
        *,
        {{ residual('brier_a - brier_b', 'n', pair) }} as brier_residual,
        {{ residual('accuracy_a - accuracy_b', 'n', pair) }} as accuracy_residual
    from units
),

pairs as (
    select
        {{ pair }},
        observed_at,
        is_current,
        {{ ratio('sum(brier_a)', 'sum(n)') }} as brier_a,
        {{ ratio('sum(brier_b)', 'sum(n)') }} as brier_b,
        {{ clustered_margin('brier_residual', 'n') }} as brier_margin,
        {{ ratio('sum(accuracy_a)', 'sum(n)') }} as accuracy_a,
        {{ ratio('sum(accuracy_b)', 'sum(n)') }} as accuracy_b,
        {{ clustered_margin('accuracy_residual', 'n') }} as accuracy_margin,
        {{ total('n') }} as n,
        count(*) as units
    from residuals
    group by {{ pair }}, observed_at, is_current
)

select
    {{ pair }},
    observed_at,
    is_current,
    n,
    units,
    brier_a,
    brier_b,
    brier_a - brier_b as brier_difference,
    {{ interval('brier_difference', 'brier_margin', within=[-1, 1], centre='brier_a - brier_b') }},
    accuracy_a,
    accuracy_b,
    accuracy_a - accuracy_b as accuracy_difference,
    {{ interval('accuracy_difference', 'accuracy_margin', within=[-1, 1], centre='accuracy_a - accuracy_b') }}
from pairs
order by {{ pair }}
