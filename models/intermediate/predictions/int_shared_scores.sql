{#
    Sampling labels by one score and stratifying them by another would bias the estimates. So each item has one score
    that is used both to sample and to weight its label: the mean over its judges, in the first version of its dataset
    that was given labels.
#}
{{ keep_by('batch_key', 'int_batches') }}

with

batches as (
    select * from {{ due('int_batches') }}
),

of_several_judges as (
    select folder_key from {{ ref('int_row_totals') }}
    where batch_key = folder_key
    group by folder_key
    having min(judge) != max(judge)
),

predictions as (
    select predictions.* from {{ due('stg_predictions') }} as predictions
    where
        predictions.batch_key in (
            select batches.batch_key from batches
            where
                batches.is_borrower
                or batches.folder_key in (select several.folder_key from of_several_judges as several)
        )
),

-- A score that an append fixed has no item in its batch, so it is skipped and does not change the mean.
own_rows as (
    select
        predictions.batch_key,
        predictions.folder_key,
        predictions.line,
        items.item_id,
        min(case when {{ is_probability('coalesce(predictions.p, 0)') }} then predictions.judge end) as first_judge,
        max(predictions.model) as model,
        {{ mean_score('predictions.p') }} as shared_p
    from predictions
    left join {{ due('stg_items') }} as items on {{ same('predictions', 'items', 'batch_key, line') }}
    where items.line is not null or not predictions.is_appended
    group by predictions.batch_key, predictions.folder_key, predictions.line, items.item_id
),

ids as (
    select distinct
        versions.subject,
        {{ row_id('own_rows.item_id', 'own_rows.line') }} as item_id
    from own_rows
    semi join batches on own_rows.batch_key = batches.batch_key and batches.is_borrower
    inner join {{ ref('int_prediction_versions') }} as versions on own_rows.folder_key = versions.folder_key
),

named_rows as (
    {{ rows_named_by('ids') }}
),

loans as (
    select
        borrowers.folder_key,
        borrowers.line,
        lenders.folder_key as lender_key,
        lenders.line as lender_line
    from named_rows as borrowers
    inner join named_rows as lenders
        on {{ same('borrowers', 'lenders', 'item_id, content') }} and {{ lends_to('lenders', 'borrowers') }}
    qualify
        row_number() over (
            partition by borrowers.folder_key, borrowers.line order by lenders.first_labelled_at, lenders.version
        ) = 1
),

borrowed as (
    select
        loans.folder_key,
        loans.line,
        concat('folder ', loans.lender_key, ' ', coalesce(max(lent.model), '')) as scorer,
        {{ mean_score('lent.p') }} as shared_p
    from {{ ref('stg_predictions') }} as lent
    inner join loans on lent.folder_key = loans.lender_key and lent.line = loans.lender_line
    group by loans.folder_key, loans.line, loans.lender_key
)

select
    own_rows.batch_key,
    own_rows.folder_key,
    own_rows.line,
    own_rows.first_judge,
    coalesce(borrowed.scorer, own_rows.model) as scorer,
    case when borrowed.line is null then own_rows.shared_p else borrowed.shared_p end as shared_p
from own_rows
left join borrowed on {{ same('own_rows', 'borrowed', 'folder_key, line') }}
where
    borrowed.line is not null or own_rows.folder_key in (select several.folder_key from of_several_judges as several)
