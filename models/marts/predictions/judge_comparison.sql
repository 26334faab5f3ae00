{% set metrics = ['brier', 'accuracy', 'auroc'] %}

with

pairs as (
    select * from {{ ref('int_judge_pairs') }}
),

units as (
    select * from {{ ref('int_judge_units') }}
),

rankings as (
    select
        ranking_key,
        {% for metric in metrics %}
            max({{ metric }}) as {{ metric }},
        {% endfor %}
        {{ total('size') }} as n,
        count(*) as all_units,
        least(sum(violations), sum(size - violations)) as rarer_n,
        least({{ count_where('violations > 0') }}, {{ count_where('violations < size') }}) as rarer_units
    from units
    group by ranking_key
),

-- Each unit's influence on a difference is the difference of its influences, so one pass over the pairs is enough.
gaps as (
    select
        {% for metric in metrics %}
            {% set gap = '(a.' ~ metric ~ '_influence - b.' ~ metric ~ '_influence)' %}
            sum({{ gap }} * {{ gap }}) as {{ metric }}_squares,
            sum({{ gap }} * {{ gap }} * {{ gap }}) as {{ metric }}_cubes,
        {% endfor %}
        pairs.pair_key
    from pairs
    inner join units as a on pairs.a_key = a.ranking_key
    inner join units as b on pairs.b_key = b.ranking_key and a.unit = b.unit
    group by pairs.pair_key
),

sums as (
    select
        gaps.*,
        pairs.folder_key,
        pairs.judge_a,
        pairs.judge_b,
        {% for metric in metrics %}
            a.{{ metric }} as {{ metric }}_a,
            b.{{ metric }} as {{ metric }}_b,
        {% endfor %}
        a.n,
        a.all_units,
        a.rarer_n,
        a.rarer_units
    from pairs
    inner join gaps on pairs.pair_key = gaps.pair_key
    inner join rankings as a on pairs.a_key = a.ranking_key
    inner join rankings as b on pairs.b_key = b.ranking_key
),

-- An AUROC knows only as much as its rarer class tells.
moments as (
    {% for metric in metrics %}
        select
            pair_key,
            '{{ metric }}' as metric,
            {{ 'rarer_units' if metric == 'auroc' else 'all_units' }} as units,
            {{ 'rarer_n' if metric == 'auroc' else 'n' }} as size,
            units - 1e0 as df,
            {{ metric }}_a - {{ metric }}_b as estimate,
            {{ ratio('units', 'greatest(df, 0)') }} * {{ metric }}_squares as variance,
            {{ metric }}_cubes as third_moment
        from sums
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ends as (
    {{ with_interval('moments', -1, 1) }}
)

select
    datasets.dataset,
    datasets.version,
    sums.judge_a,
    sums.judge_b,
    datasets.observed_at,
    datasets.is_current,
    sums.n,
    sums.all_units as units,
    sums.brier_a,
    sums.brier_b,
    brier_ends.estimate as brier_difference,
    {{ interval_of('brier_difference', 'brier_ends') }},
    sums.accuracy_a,
    sums.accuracy_b,
    accuracy_ends.estimate as accuracy_difference,
    {{ interval_of('accuracy_difference', 'accuracy_ends') }},
    sums.auroc_a,
    sums.auroc_b,
    auroc_ends.estimate as auroc_difference,
    {{ interval_of('auroc_difference', 'auroc_ends') }}
from sums
inner join {{ ref('int_prediction_versions') }} as datasets on sums.folder_key = datasets.folder_key
{% for metric in metrics %}
    inner join ends as {{ metric }}_ends
        on sums.pair_key = {{ metric }}_ends.pair_key and {{ metric }}_ends.metric = '{{ metric }}'
{% endfor %}
order by datasets.dataset, datasets.version, sums.judge_a, sums.judge_b
