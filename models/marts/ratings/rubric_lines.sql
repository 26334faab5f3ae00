{% set key = 'folder_key, criterion, judge' %}

with

prices as (
    select * from {{ ref('stg_prices') }}
),

answers as (
    select
        answers.*,
        datasets.subject,
        datasets.version,
        datasets.observed_at,
        datasets.is_current,
        {{ answer_cost('answers', 'answering', 'asked') }} as cost_usd
    from {{ ref('stg_rubric_answers') }} as answers
    inner join {{ ref('datasets') }} as datasets on answers.folder_key = datasets.folder_key
    left join prices as answering on {{ is_in_force('answering', 'answers.model', 'datasets.observed_at') }}
    left join prices as asked on {{ is_in_force('asked', 'answers.judge', 'datasets.observed_at') }}
    where not datasets.is_retired
),

totals as (
    select
        {{ key }},
        subject,
        version,
        observed_at,
        is_current,
        bool_or(is_simulated) as is_simulated,
        count(*) as items,
        count(is_broken) as graded,
        {{ count_where('not is_broken') }} as passed
    from answers
    group by {{ key }}, subject, version, observed_at, is_current
),

bills as (
    select
        folder_key,
        judge,
        {{ complete('sum', 'cost_usd') }} as cost_usd
    from answers
    group by folder_key, judge
),

grades as (
    select
        folder_key,
        criterion,
        item,
        rater,
        is_person,
        coalesce(is_ruled_a_pass, has_passed) as has_passed
    from {{ ref('int_rubric_grades') }}
    where has_passed is not null
),

met as (
    select
        judged.folder_key,
        judged.criterion,
        judged.rater as judge,
        people.rater as person,
        {{ count_where('not people.has_passed') }} as person_failures,
        {{ count_where('not people.has_passed and judged.has_passed') }} as missed_failures
    from grades as judged
    inner join grades as people on {{ same('judged', 'people', 'folder_key, criterion, item') }}
    where people.is_person and not judged.is_person
    group by judged.folder_key, judged.criterion, judged.rater, people.rater
),

-- Validate the judge against its hardest test. Among the people who graded enough texts, pick one whose failures the
-- judge misses, or else the one that it agrees with least. If nobody graded enough, pick whoever graded most.
sternest as (
    select
        met.*,
        pairs.items,
        pairs.agreement,
        pairs.agreement_ci_low,
        pairs.agreement_ci_high,
        pairs.cohens_kappa,
        pairs.has_enough_items,
        pairs.meets_bar,
        {{ ratio('met.missed_failures', 'met.person_failures') }} < 0.5e0 as finds_failures
    from met
    inner join totals on {{ same('met', 'totals', key) }}
    inner join {{ ref('rater_agreement') }} as pairs
        on {{ same('totals', 'pairs', 'subject, version, criterion') }}
            and least(met.judge, met.person) = pairs.rater_a
            and greatest(met.judge, met.person) = pairs.rater_b
    qualify
        row_number() over (
            partition by met.folder_key, met.criterion, met.judge
            order by
                pairs.has_enough_items and not coalesce(finds_failures, true) desc,
                case when pairs.has_enough_items then pairs.agreement else 2 end asc, pairs.items desc, met.person asc
        ) = 1
)

select
    totals.subject,
    totals.version,
    totals.criterion,
    totals.judge,
    totals.observed_at,
    totals.is_current,
    totals.is_simulated,
    lines.rule_text,
    totals.items,
    totals.graded,
    totals.passed,
    {{ ratio('totals.passed', 'totals.graded') }} as pass_rate,
    {{ exact_interval('pass_rate', 'totals.passed', 'totals.graded') }},
    sternest.person,
    coalesce(sternest.items, 0) as shared_items,
    sternest.agreement,
    sternest.agreement_ci_low,
    sternest.agreement_ci_high,
    sternest.cohens_kappa,
    sternest.person_failures,
    sternest.missed_failures,
    coalesce(sternest.meets_bar and (sternest.finds_failures is distinct from false), false) as is_trusted,
    case
        when sternest.person is null then 'no_person'
        when not sternest.has_enough_items then 'too_few_items'
        when not sternest.meets_bar then 'disagrees'
        when not sternest.finds_failures then 'misses_failures'
    end as obstacle,
    {{ setting('rater_min_items', 'int') }} as items_needed,
    bills.cost_usd as rubric_cost_usd,
    sternest.finds_failures
from totals
inner join {{ ref('stg_rubric_lines') }} as lines on {{ same('totals', 'lines', 'folder_key, criterion') }}
inner join bills on {{ same('totals', 'bills', 'folder_key, judge') }}
left join sternest on {{ same('totals', 'sternest', key) }}
order by totals.subject, totals.version, totals.criterion, totals.judge
