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
        lower(trim(entry)) as labeler,
        value = 'model' as is_model
    from {{ given_settings('labelers') }}
    where entry is not null
),

default_words as (
    select listed.word from (
        values
        {% for word in var('model_labelers') %}
            ({{ text_literal(word | lower) }}),
        {% endfor %}
        ('autolabel')
    ) as listed (word)
),

words as (
    select lower(value) as word from {{ given_settings('model_labelers') }}
    where entry is not null

    union all

    select word from default_words
    where word = 'autolabel' or (select count(*) from {{ given_settings('model_labelers') }}) = 0
),

-- A default word matches only a whole word. One that the user added matches anywhere in the name.
named_like_models as (
    select distinct named.labeler
    from named
    cross join words
    left join default_words on words.word = default_words.word
    where
        case
            when default_words.word is null then instr(named.labeler, words.word) > 0
            else {{ has_word('named.labeler', 'words.word') }}
        end
)

select
    named.labeler,
    named.labels,
    named.labeler = 'autolabel'
    or coalesce(corrected.is_model, declared.is_model, named_like_models.labeler is not null) as is_model,
    case
        when named.labeler in ('human', 'autolabel') and corrected.is_model is null then 'built_in'
        when corrected.is_model is not null then 'settings'
        when declared.is_model is not null then 'import'
        else 'name'
    end as classed_by
from named
left join declared on named.labeler = declared.labeler
left join corrected on named.labeler = corrected.labeler
left join named_like_models on named.labeler = named_like_models.labeler
