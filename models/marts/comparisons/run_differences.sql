with

run_pairs as (
    select * from {{ ref('int_run_pairs') }}
),

aspects as (
    select * from {{ ref('int_run_aspects') }}
),

experiments as (
    select * from {{ ref('experiments') }}
),

members as (
    {% for comparison, relation in {
        'sweep': ref('sweep'), 'floor_sweep': ref('floor_sweep'), 'pool': ref('int_pooled_runs')
    }.items() %}
        select
            '{{ comparison }}' as comparison,
            {{ 'subject' if comparison == 'pool' else 'experiment as subject' }},
            run_name
        from {{ relation }}
        union all
    {% endfor %}
    select
        comparison,
        subject,
        baseline as run_name
    from run_pairs
    where comparison = 'before_after'
),

-- One reference per experiment, so that one odd run is reported once and not against each of the others.
compared as (
    select
        members.*,
        coalesce(
            experiments.on_run_name,
            experiments.off_run_name,
            max(members.run_name) over (partition by members.subject)
        ) as reference_run_name
    from members
    inner join experiments on members.subject = experiments.subject

    union all

    select
        comparison,
        subject,
        candidate as run_name,
        baseline as reference_run_name
    from run_pairs
    where comparison = 'run_changes'
)

select
    compared.subject,
    compared.comparison,
    compared.run_name,
    compared.reference_run_name,
    own.aspect,
    own.value,
    theirs.value as reference_value
from compared
inner join aspects as own on compared.run_name = own.run_name
inner join aspects as theirs on compared.reference_run_name = theirs.run_name and own.aspect = theirs.aspect
where own.value != theirs.value
order by compared.subject, compared.comparison, compared.run_name, own.aspect
