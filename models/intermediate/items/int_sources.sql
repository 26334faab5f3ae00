{#
    With up to this many labels, a judge's ranking is measured on its exact scores. With more, it uses their grid cells.
#}
{% set few_labels = 20000 %}
{% set columns = {
    'folder_key': none, 'judge': 'null', 'rule_key': 'null', 'source_group': 'null', 'rule_text': 'null',
    'scale': "'probability'", 'least_fineness': '1', 'checks': none, 'answered': none, 'is_complete': none,
    'has_few_labels': none, 'is_simulated': 'null', 'is_baseline': 'false', 'mean_doubt': 'null',
} %}

with

totals as (
    select * from {{ ref('int_row_totals') }}
    where is_valid
),

later_labels as (
    {% for relation, condition in [('int_votes', 'is_standing'), ('stg_late_labels', 'true')] %}
        select
            folder_key,
            count(*) as labels
        from {{ ref(relation) }}
        where {{ condition }}
        group by folder_key
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

judges as (
    select
        totals.folder_key,
        totals.judge,
        sum(totals.labelled) as own_labels,
        sum(totals.labelled) = sum(totals.items) and not bool_or(coalesce(labelers.is_model, false)) as is_complete,
        -- Use only the first batch, so that an append never changes the threshold grid.
        max(case when totals.batch_key = totals.folder_key and totals.answered >= 10 then totals.score_deviation end)
            as deviation,
        bool_or(coalesce(totals.is_simulated, false)) as is_simulated,
        bool_or(totals.role is not null) as is_baseline
    from totals
    left join {{ ref('int_labelers') }} as labelers on lower(totals.label_source) = labelers.labeler
    group by totals.folder_key, totals.judge
),

groups as (
    select
        folder_key,
        judge,
        rule_group,
        sum(items) as items,
        sum(answered) as answered,
        {{ ratio('sum(sum(doubt)) over whole', 'sum(sum(answered)) over whole') }} as mean_doubt
    from totals
    group by folder_key, judge, rule_group
    window whole as (partition by folder_key)
),

rule_checks as (
    select
        checked.folder_key,
        checked.rule_key,
        sum(checked.checks) as checks,
        sum(checked.answered) as answered,
        sum(checked.with_ground_truth) = sum(checked.checks) as is_complete
    from {{ ref('int_rule_checks') }} as checked
    semi join {{ ref('int_episodes') }} as episodes on checked.episode_key = episodes.episode_key
    group by checked.folder_key, checked.rule_key
),

run_sizes as (
    select
        folder_key,
        sum(steps) <= {{ few_labels }} as is_small
    from {{ ref('int_episodes') }}
    group by folder_key
),

rules as (
    select
        rules.*,
        rule_checks.checks,
        rule_checks.answered,
        rule_checks.is_complete,
        run_sizes.is_small
    from {{ ref('int_rules') }} as rules
    inner join rule_checks on {{ same('rules', 'rule_checks', 'folder_key, rule_key') }}
    inner join run_sizes on rules.folder_key = run_sizes.folder_key
),

sources as (
    select
        {{ padded(columns, {
            'folder_key': 'groups.folder_key', 'judge': 'groups.judge', 'source_group': 'groups.rule_group',
            'scale': 'versions.scale', 'least_fineness': fineness_for('judges.deviation'),
            'checks': 'groups.items', 'answered': 'groups.answered', 'is_complete': 'judges.is_complete',
            'has_few_labels': 'judges.own_labels + (select coalesce(sum(later.labels), 0) from later_labels as later'
                ~ ' where later.folder_key = groups.folder_key) <= ' ~ few_labels,
            'is_simulated': 'judges.is_simulated', 'is_baseline': 'judges.is_baseline', 'mean_doubt': 'groups.mean_doubt',
        }) }}
    from groups
    inner join judges on {{ same('groups', 'judges', 'folder_key, judge') }}
    inner join {{ ref('int_prediction_versions') }} as versions on groups.folder_key = versions.folder_key
    where not versions.is_retired

    union all

    select
        {{ padded(columns, {
            'folder_key': 'folder_key', 'rule_key': 'rule_key', 'source_group': 'rule_group', 'rule_text': 'rule_text',
            'checks': 'checks', 'answered': 'answered', 'is_complete': 'is_complete', 'has_few_labels': 'is_small',
        }) }}
    from rules

    union all

    -- One source for a run's actions, each scored on all rules together. Its checks are counted under the rules above.
    select
        {{ padded(columns, {
            'folder_key': 'folder_key', 'checks': '0', 'answered': '0', 'is_complete': 'bool_and(is_complete)',
            'has_few_labels': 'bool_and(is_small)',
        }) }}
    from rules
    group by folder_key
)

select
    {{ digest(['folder_key', 'judge', 'rule_key', 'case when judge is not null then source_group end']) }}
        as source_key,
    *
from sources
