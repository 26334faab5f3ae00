-- A run's violations by rule add up to its total.
select aggregates.run_name
from {{ ref('aggregates') }} as aggregates
left join {{ ref('run_violations') }} as by_rule on aggregates.run_name = by_rule.run_name
where aggregates.violations is not null
group by aggregates.run_name, aggregates.violations
having sum(by_rule.violations) is distinct from aggregates.violations
