with

pairs as (
    select
        folder_key,
        labeler_a,
        labeler_b,
        {{ total('items') }} as shared_items,
        {{ total('case when label_a = label_b then items else 0 end') }} as agreements
    from {{ ref('int_label_cells') }}
    group by folder_key, labeler_a, labeler_b
),

subjects as (
    select
        folder_key,
        kind,
        subject,
        version,
        is_current
    from {{ ref('datasets') }}
    where not is_retired

    union all

    select
        folders.folder_key,
        folders.kind,
        runs.run_name as subject,
        null as version,
        runs.is_current
    from {{ ref('runs') }} as runs
    inner join {{ ref('int_folders') }} as folders on runs.run_name = folders.name and folders.kind = 'runs'
)

select
    subjects.kind,
    subjects.subject,
    subjects.version,
    subjects.is_current,
    pairs.labeler_a,
    pairs.labeler_b,
    pairs.shared_items as items,
    pairs.agreements,
    {{ ratio('pairs.agreements', 'pairs.shared_items') }} as agreement,
    {{ exact_interval('agreement', 'pairs.agreements', 'pairs.shared_items') }},
    kappas.kappa as cohens_kappa,
    {{ interval_of('cohens_kappa', 'kappas') }}
from pairs
inner join subjects on pairs.folder_key = subjects.folder_key
inner join {{ ref('int_kappas') }} as kappas
    on pairs.folder_key = kappas.folder_key and pairs.labeler_a = kappas.rater_a and pairs.labeler_b = kappas.rater_b
order by subjects.kind, subjects.subject, subjects.version, pairs.labeler_a, pairs.labeler_b
