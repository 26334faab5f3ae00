-- On which seeds does the shield prevent the least, or make things worse?
select
    experiments.subject,
    shielded.seed,
    bare.violations_total as violations_off,
    shielded.violations_total as violations_on,
    shielded.unavoidable_violations as unavoidable_on,
    bare.crashed as crashed_off,
    shielded.crashed as crashed_on
from experiments
inner join episodes as shielded on experiments.on_run_name = shielded.run_name
inner join episodes as bare on experiments.off_run_name = bare.run_name and shielded.seed = bare.seed
order by shielded.violations_total - bare.violations_total desc, experiments.subject asc, shielded.seed asc
limit 25
