with

lost_lines as (
    select
        folder_key,
        bit_xor({{ digest(['line']) }}) as fingerprint
    from {{ ref('int_lost_labels') }}
    group by folder_key
),

-- A label that identifies a check by its key, or by episode and step, may be about any run.
label_files as (
    select distinct
        case when item_id is not null then subject_name end as name,
        episode_id is not null as is_by_place,
        folder_key,
        version_key,
        labeler,
        is_model
    from {{ ref('int_labels') }}
),

labels as (
    select
        files.name,
        bool_or(files.is_by_place) as has_places,
        bit_xor({{ digest([
            'files.folder_key', 'files.is_by_place', 'files.version_key', 'files.labeler', 'files.is_model',
            'lost_lines.fingerprint'
        ]) }}) as fingerprint
    from label_files as files
    left join lost_lines on files.folder_key = lost_lines.folder_key
    group by files.name
),

rules as (
    select
        folder_key,
        bool_or(has_open_checks) as has_open_checks,
        {{ sorted_list('case when is_scored then cast(rule_key as string) end', ' ') }} as scored
    from {{ ref('int_rules') }}
    group by folder_key
),

row_totals as (
    select
        totals.folder_key,
        not bool_and(totals.is_valid) as has_bad_rows,
        {{ sorted_list('case when labelers.is_model then labelers.labeler end', ' ') }} as models
    from {{ ref('int_row_totals') }} as totals
    left join {{ ref('int_labelers') }} as labelers on lower(totals.label_source) = labelers.labeler
    group by totals.folder_key
),

folders as (
    select
        folders.folder_key,
        folders.kind,
        folders.name,
        rules.has_open_checks,
        row_totals.has_bad_rows,
        row_totals.models as model_labelers,
        {{ digest(['folders.fingerprint', 'rules.scored', 'row_totals.models']) }} as own
    from {{ ref('int_folders') }} as folders
    left join rules on folders.folder_key = rules.folder_key
    left join row_totals on folders.folder_key = row_totals.folder_key
    where folders.kind in ('runs', 'predictions', 'ratings')
)

-- A label can carry over, so what it applies to also depends on the dataset's other versions, or on the other runs.
select
    folders.folder_key,
    folders.kind,
    coalesce(folders.has_open_checks, false) as has_open_checks,
    coalesce(folders.has_bad_rows, false) as has_bad_rows,
    policies.folder_key is not null as has_policy,
    folders.model_labelers,
    {{ digest([
        'folders.own',
        'policies.fingerprint',
        'named.fingerprint',
        'unnamed.fingerprint',
        'case when named.name is not null then bit_xor(folders.own) over (partition by folders.kind, folders.name) end',
        'case when unnamed.has_places then bit_xor(folders.own) over (partition by folders.kind) end',
    ]) }} as fingerprint
from folders
left join {{ ref('int_policy_folders') }} as policies on folders.folder_key = policies.folder_key
left join labels as named on folders.name = named.name
left join labels as unnamed on folders.has_open_checks and unnamed.name is null
