{#
    Query: the rows that `ids`, a relation of `subject` and `item_id`, name in any version of their dataset. Two rows
    are the same item if they have the same id and the same `content`. An equal id is not enough, since many files
    number their rows from 1 every day.
#}
{% macro rows_named_by(ids) -%}
    with

    wanted as (
        select
            versions.*,
            ids.item_id,
            try_cast(regexp_extract(ids.item_id, '^line ([1-9][0-9]*|0)$', 1) as bigint) as named_line
        from {{ ids }} as ids
        inner join {{ ref('int_prediction_versions') }} as versions on ids.subject = versions.subject
    ),

    named_lines as (
        select wanted.* from wanted
        semi join {{ ref('stg_predictions') }} as predictions
            on wanted.folder_key = predictions.folder_key and wanted.named_line = predictions.line
        where wanted.named_line is not null
    ),

    found as (
        select wanted.*, items.line, items.text_or_digest, true as has_id_or_text
        from {{ ref('stg_items') }} as items
        inner join wanted on {{ same('items', 'wanted', 'folder_key, item_id') }}

        union all

        select named_lines.*, named_lines.named_line as line, items.text_or_digest, items.line is not null as has_id_or_text
        from named_lines
        left join {{ ref('stg_items') }} as items
            on named_lines.folder_key = items.folder_key and named_lines.named_line = items.line
        where items.item_id is null
    ),

    described as (
        select
            subject, version, recorded_at, is_retired, first_labelled_at, ids_of, folder_key, line, item_id,
            case
                when text_or_digest is not null then md5(text_or_digest)
                -- In record format 2 an id named the same item in every version, so such versions share labels.
                when has_id_or_text and has_own_ids is null then 'any version'
                else cast(folder_key as string)
            end as own_content
        from found
    ),

    -- With --same-items, a row is the item that its id named in the earlier version.
    linked as (
        select
            described.*,
            coalesce(origins.own_content, cast(described.ids_of as string), described.own_content) as linked_content
        from described
        left join described as origins on described.ids_of = origins.folder_key and described.item_id = origins.item_id
    ),

    -- A later version that repeats the text of a linked row is that item too.
    aliases as (
        select subject, item_id, own_content, min_by(linked_content, version) as content
        from linked
        group by subject, item_id, own_content
    )

    select linked.*, coalesce(aliases.content, linked.linked_content) as content
    from linked
    left join aliases
        on {{ same('linked', 'aliases', 'subject, item_id') }} and linked.linked_content = aliases.own_content
{%- endmacro %}


{#
    The condition that the version `lender` of a dataset was labelled before the version `borrower`. The borrower then
    uses the lender's scores to sample and weight its labels; see int_shared_scores.
#}
{% macro lends_to(lender, borrower) -%}
    {{ lender }}.subject = {{ borrower }}.subject
    and {{ lender }}.first_labelled_at is not null
    and (
        {{ borrower }}.first_labelled_at is null
        or {{ lender }}.first_labelled_at < {{ borrower }}.first_labelled_at
        or ({{ lender }}.first_labelled_at = {{ borrower }}.first_labelled_at and {{ lender }}.version < {{ borrower }}.version)
    )
{%- endmacro %}
