{{ keep_by('batch_key', 'int_batches') }}

with

predictions as (
    select
        predictions.*,
        coalesce({{ is_probability('predictions.p') }}, true) as is_valid
    from {{ due('stg_predictions') }} as predictions
    semi join {{ ref('int_batches') }} as batches on predictions.batch_key = batches.batch_key
),

with_texts as (
    select distinct batch_key from {{ due('stg_items') }}
    where text_or_digest is not null
)

select
    batch_key,
    folder_key,
    judge,
    rule_group,
    model,
    role,
    label_source,
    is_valid,
    batch_key in (select with_texts.batch_key from with_texts) as has_texts,
    count(*) as items,
    count(p) as answered,
    count(label) as labelled,
    bool_or(is_simulated) as is_simulated,
    bool_or(is_appended) as is_appended,
    max(ts) as last_ts,
    min(line) as first_line,
    max(line) as last_line,
    stddev_pop(case when is_valid then {{ clip('score', '-1e9', '1e9') }} end) as score_deviation,
    sum(case when is_valid then {{ doubt('p') }} end) as doubt,
    {{ count_where('is_refused') }} as refused,
    {{ total('input_tokens') }} as input_tokens,
    {{ total('cached_input_tokens') }} as cached_input_tokens,
    {{ total('output_tokens') }} as output_tokens
from predictions
-- Rows that are priced differently are kept apart.
group by
    batch_key, folder_key, judge, rule_group, model, role, label_source, is_valid,
    sign(input_tokens), output_tokens is null
