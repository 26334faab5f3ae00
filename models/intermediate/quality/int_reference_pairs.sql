{{ config(meta={'follows': 'reference'}) }}

{% set has_budget = [is_set('max_missed'), is_set('max_false_blocks'), is_set('max_escalated')] | join(' or ') %}
{% set is_refit = flag('refit', 'false') %}

with

judges as (
    select * from {{ ref('recommendations') }}
    where rule_group = '(all)'
),

runs as (
    select * from {{ ref('runs') }}
),

in_force as (
    select
        policies.*,
        series.series_key
    from {{ ref('policies') }} as policies
    inner join {{ ref('int_policy_series') }} as series on policies.policy_key = series.policy_key
    where policies.is_current
),

named as (
    select
        judges.*,
        policies.policy_key,
        policies.t_allow as policy_t_allow,
        policies.t_block as policy_t_block,
        policies.has_rules as policy_has_rules,
        versions.version as newest_version
    from judges
    left join {{ ref('datasets') }} as versions
        on judges.subject = versions.subject and versions.kind = 'predictions' and versions.is_current
    left join in_force as policies on judges.series_key = policies.series_key
    where judges.scope = 'dataset' and concat(judges.subject, '@', judges.version) = {{ reference() }}
),

-- The judge that was shipped. With no policy, the judges that could have been: those within budget, or else the best.
shipped as (
    select * from named
    qualify policy_key is not null or (count(policy_key) over () = 0 and (rank = 1 or is_within_budget))
),

-- If the current version has only one judge, compare with that judge whatever its column is called.
successors as (
    select
        *,
        count(*) over (partition by subject) = 1 as is_alone
    from judges
    where scope = 'dataset' and is_current
),

of_datasets as (
    select
        'predictions' as kind,
        concat(shipped.subject, '@', shipped.newest_version, ', ', coalesce(later.judge, shipped.judge)) as figure_of,
        shipped.series_key as reference_key,
        later.series_key,
        shipped.subject as reference_name,
        shipped.subject as name,
        shipped.policy_key,
        {{ is_refit }} as is_refit,
        {% for side in ['allow', 'block'] %}
            case
                when {{ is_refit }} then later.t_{{ side }}
                when shipped.policy_key is null then shipped.t_{{ side }}
                else shipped.policy_t_{{ side }}
            end as t_{{ side }},
        {% endfor %}
        case
            when shipped.is_current then 'is_current'
            when shipped.policy_key is null and not {{ flag('has_budget', has_budget) }} then 'no_budget'
            when shipped.policy_key is null and shipped.allow_place is null then 'no_pair'
            when later.judge is null then 'no_scores'
            when later.obstacle in ('mixed_models', 'doubtful_labels', 'repeated_texts') then later.obstacle
            when {{ is_refit }} then case when later.allow_place is null then 'no_refit' end
            when later.scale != shipped.scale and 'score' in (later.scale, shipped.scale) then 'other_scale'
            when later.scale = 'score' and later.is_high_safe != shipped.is_high_safe then 'other_scale'
            when coalesce(shipped.policy_has_rules, shipped.rules > 0) and later.rules = 0 then 'no_rules'
        end as obstacle,
        concat_ws(
            ', ',
            {{ shortfall('unanswered', 'later.unanswered', 'later.items') }},
            {{ shortfall('unreached', 'later.unreached', 'later.items') }},
            {{ shortfall('unreached_before', 'shipped.unreached', 'shipped.items') }},
            case when shipped.left_out + later.left_out > 0 then 'left_out' end
        ) as doubts,
        null as unlike_in,
        shipped.max_escalated,
        shipped.is_estimated or later.is_estimated as is_estimated,
        shipped.is_simulated or later.is_simulated as is_simulated
    from shipped
    left join successors as later
        on shipped.subject = later.subject and (shipped.judge = later.judge or later.is_alone)
    qualify row_number() over (partition by coalesce(later.judge, shipped.judge) order by shipped.rank) = 1
),

-- Compare with the experiment's current run of the same configuration, or else with its default run.
run_pairs as (
    select
        earlier.run_name as reference_run_name,
        coalesce(alike.run_name, experiments.on_run_name, experiments.off_run_name) as run_name
    from runs as earlier
    left join {{ ref('experiments') }} as experiments on {{ is_asked_about('experiments') }}
    left join runs as alike
        on experiments.subject = alike.subject
            and earlier.label = alike.label
            and earlier.run_name != alike.run_name
            and alike.is_current
    where earlier.run_name = {{ reference() }}
),

-- A run with fewer rules or shorter episodes would seem to have fewer violations, so check that both match.
unlike as (
    select {{ sorted_list('own.aspect', ', ') }} as aspects
    from run_pairs
    inner join {{ ref('int_run_aspects') }} as own on run_pairs.run_name = own.run_name
    inner join {{ ref('int_run_aspects') }} as theirs
        on run_pairs.reference_run_name = theirs.run_name and own.aspect = theirs.aspect
    where own.aspect in ('rules', 'episode_length') and own.value != theirs.value
),

holed as (
    select run_pairs.run_name from run_pairs
    inner join {{ ref('left_out') }} as left_out
        on left_out.kind = 'runs' and left_out.subject in (run_pairs.run_name, run_pairs.reference_run_name)

    union distinct

    select run_pairs.run_name from run_pairs
    inner join runs on run_pairs.run_name = runs.run_name
    semi join {{ ref('int_holed_runs') }} as holed_runs on {{ same('runs', 'holed_runs', 'subject, label') }}
),

of_runs as (
    select
        'runs' as kind,
        run_pairs.run_name as figure_of,
        earlier.series_key as reference_key,
        later.series_key,
        run_pairs.reference_run_name as reference_name,
        run_pairs.run_name as name,
        null as policy_key,
        false as is_refit,
        null as t_allow,
        null as t_block,
        case when coalesce(run_pairs.run_name = run_pairs.reference_run_name, true) then 'no_other_run' end as obstacle,
        concat_ws(
            ', ',
            case when holed.run_name is not null then 'left_out' end,
            {{ shortfall('unanswered', 'later.unanswered', 'later.items') }},
            case when later.replaced_model_items > 0 then 'mixed_models' end,
            case when unlike.aspects is not null then 'unlike_runs' end
        ) as doubts,
        unlike.aspects as unlike_in,
        null as max_escalated,
        false as is_estimated,
        runs.is_simulated
    from run_pairs
    cross join unlike
    left join holed on run_pairs.run_name = holed.run_name
    left join runs on run_pairs.run_name = runs.run_name
    left join judges as earlier on run_pairs.reference_run_name = earlier.subject and earlier.scope = 'run'
    left join judges as later on run_pairs.run_name = later.subject and later.scope = 'run'
)

select * from of_datasets
union all
select * from of_runs
