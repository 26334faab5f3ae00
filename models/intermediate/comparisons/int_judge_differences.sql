{{ keep_by('folder_key', 'int_folder_inputs') }}

{% set metrics = ['brier', 'accuracy', 'auroc'] %}

with

pairs as (
    select * from {{ due('int_judge_pairs') }}
),

units as (
    select * from {{ due('int_judge_units') }}
),

only_ranking as (
    select folder_key from {{ ref('int_prediction_versions') }}
    where scale = 'score'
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
)

-- The sample size of an AUROC is that of its rarer class.
{% for metric in metrics %}
    select
        folder_key,
        judge_a,
        judge_b,
        '{{ metric }}' as metric,
        {{ metric }}_a as value_a,
        {{ metric }}_b as value_b,
        all_units,
        {{ 'rarer_units' if metric == 'auroc' else 'all_units' }} as units,
        {{ 'rarer_n' if metric == 'auroc' else 'n' }} as size,
        {{ ratio('units', 'greatest(units - 1, 0)') }} * {{ metric }}_squares as variance,
        {{ metric }}_cubes as third_moment
    from sums
    {% if metric != 'auroc' %}
        where folder_key not in (select ranks.folder_key from only_ranking as ranks)
    {% endif %}
    {{ 'union all' if not loop.last }}
{% endfor %}
