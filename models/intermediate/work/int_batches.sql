with

versions as (
    select
        versions.*,
        folders.fingerprint
    from {{ ref('int_prediction_versions') }} as versions
    inner join {{ ref('int_folders') }} as folders on versions.folder_key = folders.folder_key
),

lenders as (
    select
        borrowers.folder_key,
        borrowers.subject,
        greatest(borrowers.version, max(lenders.version)) as last_version,
        bit_xor({{ digest(['lenders.folder_key', 'lenders.first_labelled_at']) }}) as fingerprint
    from versions as borrowers
    inner join versions as lenders on {{ lends_to('lenders', 'borrowers') }}
    group by borrowers.folder_key, borrowers.subject, borrowers.version
),

-- A lender is a version whose scores another reuses; see int_shared_scores. The versions before it can show that two
-- rows are the same item, so they are in the fingerprint too.
loans as (
    select
        lenders.folder_key,
        {{ digest(['lenders.fingerprint', 'bit_xor(versions.fingerprint)']) }} as fingerprint
    from lenders
    inner join versions
        on lenders.subject = versions.subject
            and lenders.last_version >= versions.version
            and lenders.folder_key != versions.folder_key
    group by lenders.folder_key, lenders.fingerprint
)

select
    batches.batch_key,
    batches.folder_key,
    loans.folder_key is not null as is_borrower,
    policies.folder_key is not null as has_policy,
    {{ digest(['batches.fingerprint', 'versions.is_retired', 'loans.fingerprint', 'policies.fingerprint']) }}
        as fingerprint
from {{ ref('stg_batches') }} as batches
inner join versions on batches.folder_key = versions.folder_key
left join loans on batches.folder_key = loans.folder_key
left join {{ ref('int_policy_folders') }} as policies on batches.folder_key = policies.folder_key

union all

-- An episode may continue in an append, so a whole run is one batch.
select
    runs.folder_key as batch_key,
    runs.folder_key,
    false as is_borrower,
    policies.folder_key is not null as has_policy,
    {{ digest(['runs.fingerprint', 'policies.fingerprint']) }} as fingerprint
from {{ ref('int_runs') }} as runs
left join {{ ref('int_policy_folders') }} as policies on runs.folder_key = policies.folder_key
