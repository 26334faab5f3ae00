{{ config(materialized='view') }}

select
    scores.series_key,
    scores.batch_key,
    scores.source_key,
    scores.source_group,
    scores.day,
    scores.step,
    scores.slice,
    scores.value,
    scores.model,
    scores.is_let_through,
    scores.decision,
    scores.part,
    scores.level,
    {{ unit_in_series('scores') }} as unit,
    scores.unit as own_unit,
    scores.copies,
    scores.cell,
    scores.ranked_at,
    scores.lowest_risk,
    scores.highest_risk,
    scores.bin,
    scores.label,
    scores.model_label,
    scores.label_source,
    scores.items,
    scores.uncounted,
    scores.sum_squared_error,
    strata.weight,
    -- How many items these labels represent.
    case when scores.label is null then 0 else scores.items * strata.weight end as mass
from ({{ by_series(ref('int_labelled_scores'), has_periods=true) }}) as scores
inner join {{ ref('int_strata') }} as strata
    on {{ is_in_stratum('scores', 'strata') }} and strata.population = 'items'
where scores.is_proposal and scores.is_in_use
