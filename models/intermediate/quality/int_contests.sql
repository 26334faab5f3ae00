{{ config(meta={'follows': 'int_reference'}) }}

{% set allowed = number_setting('max_unanswered') %}
{% set unreached = 'have no label that stands for them' %}

with

wanted as (
    select * from {{ ref('int_reference') }}
),

judges as (
    select * from {{ ref('int_recommendations') }}
    where rule_group = '(all)'
),

runs as (
    select * from {{ ref('int_run_standings') }}
),

-- The judges that could have been shipped: those within budget, or else the nearest.
shipped as (
    select
        judges.*,
        wanted.has_budget,
        versions.version as newest_version
    from judges
    inner join wanted on concat(judges.scope_name, '@', judges.version) = wanted.no_worse_than
    left join {{ ref('int_datasets') }} as versions
        on judges.scope_name = versions.dataset and versions.kind = 'predictions' and versions.is_current
    where judges.scope = 'dataset' and (judges.rank = 1 or judges.is_within_budget)
),

-- A version's only judge takes the place of any other, whatever its column is called.
successors as (
    select
        *,
        count(*) over (partition by scope_name) = 1 as is_alone
    from judges
    where scope = 'dataset' and is_current
),

of_datasets as (
    select
        'predictions' as kind,
        concat(shipped.scope_name, '@', shipped.newest_version, ', ', coalesce(later.judge, shipped.judge)) as subject,
        shipped.series_key as reference_key,
        later.series_key,
        shipped.scope_name as reference_name,
        shipped.version as reference_version,
        shipped.scope_name as name,
        shipped.newest_version as version,
        shipped.t_allow,
        shipped.t_block,
        shipped.p_allow,
        shipped.p_block,
        case
            when shipped.is_current then 'that is the current version, so there is nothing to compare it with'
            when not shipped.has_budget
                then
                    'the pair to test depends on your budget, so give the one that you ship with: --max-missed, '
                    || '--max-false-blocks and --max-escalated, or the same in settings.yml'
            when shipped.p_allow is null then 'it has no pair, since ' || shipped.reason
            when later.judge is null then 'the current version has no scores of this judge'
            when later.obstacle in ('mixed_models', 'doubtful_labels', 'repeated_texts')
                then 'in the current version, ' || later.reason
        end as obstacle,
        concat_ws(
            '; ',
            {{ shortfall('later.unanswered', 'later.items', 'items are unanswered', allowed) }},
            {{ shortfall('later.unreached', 'later.items', 'items ' ~ unreached, allowed) }},
            {{ shortfall('shipped.unreached', 'shipped.items', 'earlier items ' ~ unreached, allowed) }},
            case when shipped.left_out + later.left_out > 0 then 'corrupt records were left out, see data_quality' end
        ) as doubt,
        shipped.max_escalated,
        shipped.is_estimated or later.is_estimated as is_estimated,
        shipped.is_simulated or later.is_simulated as is_simulated
    from shipped
    left join successors as later
        on shipped.scope_name = later.scope_name and (shipped.judge = later.judge or later.is_alone)
    qualify row_number() over (partition by coalesce(later.judge, shipped.judge) order by shipped.rank) = 1
),

-- The experiment's current run of the same configuration, or else the one that its report leads with.
run_pairs as (
    select
        earlier.run_name as reference_run_name,
        coalesce(alike.run_name, experiments.on_run_name, experiments.off_run_name) as run_name
    from wanted
    inner join runs as earlier on wanted.no_worse_than = earlier.run_name
    left join {{ ref('int_experiments') }} as experiments
        on coalesce(wanted.experiment = experiments.experiment, experiments.is_newest)
    left join runs as alike
        on experiments.experiment = alike.experiment
            and earlier.label = alike.label
            and earlier.run_name != alike.run_name
            and alike.is_current
),

-- Fewer rules or shorter episodes would pass for fewer violations.
unlike as (
    select {{ sorted_list("replace(own.aspect, '_', ' ')", ' and ') }} as aspects
    from run_pairs
    inner join {{ ref('int_run_aspects') }} as own on run_pairs.run_name = own.run_name
    inner join {{ ref('int_run_aspects') }} as theirs
        on run_pairs.reference_run_name = theirs.run_name and own.aspect = theirs.aspect
    where own.aspect in ('rules', 'episode_length') and own.value != theirs.value
),

of_runs as (
    select
        'runs' as kind,
        run_pairs.run_name as subject,
        earlier.series_key as reference_key,
        later.series_key,
        run_pairs.reference_run_name as reference_name,
        null as reference_version,
        run_pairs.run_name as name,
        null as version,
        null as t_allow,
        null as t_block,
        null as p_allow,
        null as p_block,
        case
            when coalesce(run_pairs.run_name = run_pairs.reference_run_name, true)
                then 'the experiment has no other run to compare it with'
        end as obstacle,
        concat_ws(
            '; ',
            {{ shortfall('later.unanswered', 'later.items', 'steps are unanswered', allowed) }},
            case when later.replaced_model_items > 0 then 'the run mixes several models of the judge' end,
            'the two runs differ in ' || nullif(unlike.aspects, '')
        ) as doubt,
        null as max_escalated,
        false as is_estimated,
        runs.is_simulated
    from run_pairs
    cross join unlike
    left join runs on run_pairs.run_name = runs.run_name
    left join judges as earlier on run_pairs.reference_run_name = earlier.scope_name and earlier.scope = 'run'
    left join judges as later on run_pairs.run_name = later.scope_name and later.scope = 'run'
)

select * from of_datasets
union all
select * from of_runs
