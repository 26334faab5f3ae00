{% set scale = 'folder_key, criterion' %}
{% set pair = 'folder_key, criterion, rater_a, rater_b' %}

with

pairs as (
    select
        *,
        {{ ratio('agreements', 'items') }} as agreement,
        items >= {{ setting('rater_min_items', 'int') }} as has_enough_items
    from {{ ref('int_rater_pairs') }}
),

kappas as (
    select * from {{ ref('int_kappas') }}
),

datasets as (
    select * from {{ ref('datasets') }}
    where not is_retired
),

grades as (
    select
        {{ scale }},
        rater,
        category,
        min(grade) as grade
    from {{ ref('int_ratings') }}
    where category is not null
    group by {{ scale }}, rater, category
),

pair_grades as (
    {% for side in ['a', 'b'] %}
        select
            grades.*,
            pairs.rater_a,
            pairs.rater_b
        from pairs
        inner join grades on {{ same('pairs', 'grades', scale) }} and pairs.rater_{{ side }} = grades.rater
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

lone_grades as (
    select * from pair_grades
    qualify count(*) over (partition by {{ pair }}, category) = 1
),

listed as (
    select
        {{ pair }},
        {{ sorted_list('case when rater = rater_a then grade end', ', ') }} as grades_only_a,
        {{ sorted_list('case when rater = rater_b then grade end', ', ') }} as grades_only_b
    from lone_grades
    group by {{ pair }}
)

select
    datasets.subject,
    datasets.version,
    pairs.criterion,
    pairs.rater_a,
    pairs.rater_b,
    datasets.observed_at,
    datasets.is_current,
    pairs.items,
    pairs.unpaired,
    pairs.agreements,
    pairs.agreement,
    plain.kappa as cohens_kappa,
    case
        when pairs.items = 0 then 'no_shared_item'
        when plain.kappa is null then 'one_grade'
    end as kappa_obstacle,
    pairs.has_enough_items and pairs.agreement >= {{ setting('rater_min_agreement') }} as meets_bar,
    listed.grades_only_a,
    listed.grades_only_b,
    pairs.has_enough_items,
    {{ exact_interval('agreement', 'pairs.agreements', 'pairs.items') }},
    {{ interval_of('cohens_kappa', 'plain') }},
    weighted.kappa as weighted_kappa,
    {{ interval_of('weighted_kappa', 'weighted') }}
from pairs
inner join datasets on pairs.folder_key = datasets.folder_key
left join kappas as plain on {{ same('pairs', 'plain', pair) }} and not plain.is_weighted
left join kappas as weighted on {{ same('pairs', 'weighted', pair) }} and weighted.is_weighted
left join listed on {{ same('pairs', 'listed', pair) }}
order by datasets.subject, datasets.version, pairs.criterion, pairs.rater_a, pairs.rater_b
