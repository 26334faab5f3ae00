with

spans as (
    select
        batch_key,
        folder_key,
        bool_or(has_texts) as has_texts,
        min(min(judge)) over (partition by folder_key) != max(max(judge)) over (partition by folder_key) as has_rivals,
        min(first_line) as first_line,
        max(last_line) as last_line
    from {{ ref('int_row_totals') }}
    group by batch_key, folder_key
),

later_labels as (
    select
        folder_key,
        line,
        {{ digest(["concat_ws(' ', line, label, is_model, labeler)"]) }} as fingerprint
    from {{ ref('int_votes') }}
    where is_standing and line is not null

    union all

    -- Labels that came with an append never change, so counting them is enough.
    select
        folder_key,
        line,
        0 as fingerprint
    from {{ ref('stg_late_labels') }}
),

-- Group the labels into blocks of 1,000 lines, since joining many labels to many batches line by line is slow.
blocks as (
    select
        folder_key,
        floor(line / 1000e0) * 1000 as first_line,
        count(*) as labels,
        bit_xor(fingerprint) as fingerprint
    from later_labels
    group by all
),

labelled as (
    select
        spans.batch_key,
        sum(blocks.labels) as labels,
        bit_xor(blocks.fingerprint) as fingerprint
    from blocks
    inner join spans
        on blocks.folder_key = spans.folder_key and blocks.first_line between spans.first_line - 999 and spans.last_line
    group by spans.batch_key
),

judges as (
    select distinct
        folder_key,
        {{ digest(['judge', 'is_complete', 'has_few_labels']) }} as fingerprint
    from {{ ref('int_sources') }}
),

sources as (
    select
        folder_key,
        bit_xor(fingerprint) as fingerprint
    from judges
    group by folder_key
)

select
    batches.batch_key,
    batches.folder_key,
    -- Comparing judges and finding repeated texts both need the individual rows, in int_labelled_rows.
    coalesce(spans.has_rivals or spans.has_texts, false) as needs_rows,
    {{ digest([
        'batches.fingerprint', 'labelled.labels', 'labelled.fingerprint', 'sources.fingerprint', 'inputs.model_labelers',
        "case when inputs.kind = 'runs' then inputs.fingerprint end",
    ]) }} as fingerprint
from {{ ref('int_batches') }} as batches
inner join {{ ref('int_folder_inputs') }} as inputs on batches.folder_key = inputs.folder_key
left join spans on batches.batch_key = spans.batch_key
left join labelled on batches.batch_key = labelled.batch_key
left join sources on batches.folder_key = sources.folder_key
