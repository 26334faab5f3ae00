{{ keep_by('folder_key', 'int_folder_inputs', only='has_bad_rows') }}

with

predictions as (
    select predictions.* from {{ due('stg_predictions') }} as predictions
    semi join {{ ref('int_folder_inputs') }} as folders on predictions.folder_key = folders.folder_key
),

bad as (
    select
        batch_key,
        folder_key,
        file,
        line,
        file_line,
        judge,
        label,
        'probability_out_of_range' as reason,
        judge || ' is ' || {{ number_as_text('p') }} as detail
    from predictions
    where not {{ is_probability('p') }}
),

-- A later append may have fixed the score.
corrected as (
    select * from predictions
    where is_appended and (p is null or {{ is_probability('p') }})
)

select bad.* from bad
anti join corrected on {{ same('bad', 'corrected', 'folder_key, line, judge') }}
