with

folders as (
    select * from {{ ref('int_folders') }}
),

-- Retired labels are here too, since a baseline may hold a copy of them.
named as (
    select
        lower(labels.labeler) as labeler,
        {{ count_where('not folders.is_retired') }} as labels
    from {{ ref('stg_labels') }} as labels
    inner join folders on labels.folder_key = folders.folder_key
    group by lower(labels.labeler)
),

declared as (
    select
        lower(labelers.labeler) as labeler,
        labelers.is_model
    from {{ ref('stg_labelers') }} as labelers
    inner join folders on labelers.folder_key = folders.folder_key
    qualify
        row_number() over (
            partition by lower(labelers.labeler) order by folders.is_retired asc, folders.recorded_at desc
        ) = 1
),

corrected as (
    select
        cast(null as string) as labeler,
        cast(null as boolean) as is_model
    {% for name, kind in workspace_settings().get('labelers', {}).items() %}
        union all
        select
            lower(trim({{ text_literal(name) }})) as labeler,
            {{ 'true' if kind == 'model' else 'false' }} as is_model
    {% endfor %}
)

select
    named.labeler,
    named.labels,
    named.labeler = 'autolabel'
    or coalesce(corrected.is_model, declared.is_model, {{ is_named_like_a_model('named.labeler') }}) as is_model,
    case
        when named.labeler in ('human', 'autolabel') and corrected.is_model is null then 'built_in'
        when corrected.is_model is not null then 'settings'
        when declared.is_model is not null then 'import'
        else 'name'
    end as classed_by
from named
left join declared on named.labeler = declared.labeler
left join corrected on named.labeler = corrected.labeler
