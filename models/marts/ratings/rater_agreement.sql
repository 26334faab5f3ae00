{% set pair = 'folder_key, criterion, rater_a, rater_b' %}

with

ratings as (
    select * from {{ ref('stg_ratings') }}
),

datasets as (
    select * from {{ ref('int_datasets') }}
    where not is_retired
),

cells as (
    select
        a.folder_key,
        coalesce(a.criterion, '(all)') as criterion,
        a.rater as rater_a,
        b.rater as rater_b,
        a.grade as grade_a,
        b.grade as grade_b,
        count(*) as items
    from ratings as a
    inner join ratings as b on a.folder_key = b.folder_key and a.line = b.line and a.rater < b.rater
    group by all
),

-- One row per pair and grade, with how often each rater gave it.
margins as (
    {% for own, other in [('a', 'b'), ('b', 'a')] %}
        select
            {{ pair }},
            grade_{{ own }} as grade,
            '{{ own }}' as side,
            grade_{{ own }} is not null and grade_{{ other }} is not null as is_paired,
            grade_a = grade_b as is_agreed,
            items
        from cells
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

grades as (
    select
        {{ pair }},
        grade,
        sum(case when is_paired and side = 'a' then items else 0 end) as paired_a,
        sum(case when is_paired and side = 'b' then items else 0 end) as paired_b,
        sum(case when is_agreed and side = 'a' then items else 0 end) as agreed,
        sum(case when not is_paired and grade is not null then items else 0 end) as unpaired,
        case when min(side) = max(side) then min(side) end as only_side
    from margins
    group by {{ pair }}, grade
),

pairs as (
    select
        {{ pair }},
        {{ total('paired_a') }} as items,
        {{ total('unpaired') }} as unpaired,
        {{ total('agreed') }} as agreements,
        {{ ratio('sum(agreed)', 'sum(paired_a)') }} as agreement,
        {{ ratio('sum(paired_a * paired_b)', 'sum(paired_a) * sum(paired_b)') }} as chance,
        {{ sorted_list("case when only_side = 'a' then grade end", ', ') }} as grades_only_a,
        {{ sorted_list("case when only_side = 'b' then grade end", ', ') }} as grades_only_b,
        sum(paired_a) >= {{ setting('rater_min_items') }} as has_enough_items
    from grades
    group by {{ pair }}
)

select
    datasets.dataset,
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
    {{ ratio('pairs.agreement - pairs.chance', '1 - pairs.chance') }} as cohens_kappa,
    case
        when pairs.items = 0 then 'no item was graded by both'
        when pairs.chance = 1 then 'both raters always give one same grade'
    end as kappa_reason,
    pairs.has_enough_items and pairs.agreement >= {{ number_setting('rater_min_agreement') }} as meets_bar,
    pairs.grades_only_a,
    pairs.grades_only_b,
    pairs.has_enough_items,
    {{ exact_interval('agreement', 'pairs.agreements', 'pairs.items') }}
from pairs
inner join datasets on pairs.folder_key = datasets.folder_key
order by datasets.dataset, datasets.version, pairs.criterion, pairs.rater_a, pairs.rater_b
