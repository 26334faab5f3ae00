{#
    Labels that were drawn by one score would bias the strata of another. So an item has one score, which both draws and
    weighs its label: the mean of its judges, in the first version of its dataset to be given labels.
#}

with

named_rows as (
    select * from {{ ref('int_named_rows') }}
),

labelled_versions as (
    select
        version_key,
        min(recorded_at) as first_labelled_at
    from {{ ref('int_row_label_matches') }}
    where not is_model and not is_own
    group by version_key
),

origins as (
    select
        named_rows.folder_key,
        named_rows.line,
        twins.folder_key as origin_key,
        twins.line as origin_line
    from named_rows
    inner join named_rows as twins on {{ same('named_rows', 'twins', 'dataset, item_id, content') }}
    inner join labelled_versions on twins.folder_key = labelled_versions.version_key
    qualify
        row_number() over (
            partition by named_rows.folder_key, named_rows.line
            order by labelled_versions.first_labelled_at, twins.folder_key
        ) = 1
),

borrowed as (
    select * from origins
    where folder_key != origin_key
),

of_several_judges as (
    select predictions.folder_key from {{ ref('int_predictions') }} as predictions
    group by predictions.folder_key
    having min(predictions.judge) != max(predictions.judge) and count({{ trusted_label('predictions') }}) < count(*)
),

-- A mean is rounded, since the last digits of a sum depend on the order of its parts.
means as (
    select
        folder_key,
        line,
        max(model) as model,
        floor(avg(case when p between 0 and 1 then p end) * 1e12 + 0.4e0) / 1e12 as shared_p
    from {{ ref('stg_predictions') }}
    where
        folder_key in (select of_several_judges.folder_key from of_several_judges)
        or folder_key in (select borrowed.origin_key from borrowed)
    group by folder_key, line
)

select
    borrowed.folder_key,
    borrowed.line,
    concat('folder ', borrowed.origin_key, ' ', coalesce(means.model, '')) as scorer,
    means.shared_p
from borrowed
inner join means on borrowed.origin_key = means.folder_key and borrowed.origin_line = means.line

union all

select
    means.folder_key,
    means.line,
    means.model as scorer,
    means.shared_p
from means
semi join of_several_judges on means.folder_key = of_several_judges.folder_key
anti join borrowed on {{ same('means', 'borrowed', 'folder_key, line') }}
