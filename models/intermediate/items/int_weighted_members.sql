{{ config(materialized='view') }}

select
    members.*,
    strata.stratum_labels,
    strata.stratum_rate,
    case when populations.labelled = populations.items then 1e0 else strata.weight end as weight
from {{ ref('int_members') }} as members
inner join {{ ref('int_populations') }} as populations on {{ same('members', 'populations', 'series_key, population') }}
left join {{ ref('int_strata') }} as strata on {{ same('members', 'strata', 'series_key, population, part, level') }}
