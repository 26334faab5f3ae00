{% set columns = {
    'a': 'candidate_value', 'b': 'baseline_value', 'difference': 'difference',
    'difference_ci_low': 'difference_ci_low', 'difference_ci_high': 'difference_ci_high',
} %}

select
    datasets.subject,
    datasets.version,
    compared.candidate as judge_a,
    compared.baseline as judge_b,
    datasets.observed_at,
    datasets.is_current,
    {% for metric in ['brier', 'accuracy', 'auroc'] %}
        {% for name, column in columns.items() %}
            max(case when compared.metric = '{{ metric }}' then compared.{{ column }} end) as {{ metric }}_{{ name }},
        {% endfor %}
    {% endfor %}
    max(compared.size) as n,
    max(compared.paired) as units
from {{ ref('int_comparisons') }} as compared
inner join {{ ref('datasets') }} as datasets
    on compared.subject = datasets.subject and compared.version = datasets.version and datasets.kind = 'predictions'
where compared.comparison = 'judges'
group by all
order by datasets.subject, datasets.version, judge_a, judge_b
