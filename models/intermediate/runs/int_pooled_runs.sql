with

runs as (
    select * from {{ ref('runs') }}
    where is_current
),

experiments as (
    select * from {{ ref('experiments') }}
)

select runs.*
from runs
inner join experiments on runs.subject = experiments.subject
-- Runs at other floors mostly revisit the same states, so they would add little independent evidence.
where not runs.shield_on or runs.floor_s = experiments.default_floor_s
