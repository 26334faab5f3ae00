{{ config(materialized='view') }}

{% set of_the_source = ['source_key', 'scale', 'least_fineness', 'is_complete', 'has_few_labels'] %}

with

table_rows as (
    select
        {% for column in of_the_source %}
            sources.{{ column }},
        {% endfor %}
        predictions.batch_key,
        predictions.folder_key,
        predictions.judge,
        predictions.line,
        cast(null as bigint) as episode_key,
        cast(null as int) as step,
        cast(null as int) as rank,
        predictions.cluster,
        {{ digest(['predictions.cluster']) }} as unit,
        cast(null as bigint) as pooled_unit,
        predictions.day,
        predictions.model,
        true as is_proposal,
        cast(null as boolean) as has_run,
        {{ if_probable(setting('default_t_allow'), 'sources.scale') }} as usual_t_allow,
        coalesce(shared.scorer, predictions.model) as scorer,
        shared.line is not null as is_score_shared,
        case when shared.line is null then predictions.p else shared.shared_p end as shared_p,
        false as is_of_one_rule,
        predictions.p,
        predictions.risk,
        predictions.came_labelled,
        {{ trusted_label('predictions') }} as label,
        case when predictions.is_model_label then predictions.label end as model_label,
        predictions.label_source
    from {{ ref('int_predictions') }} as predictions
    inner join {{ ref('int_sources') }} as sources
        on {{ same('predictions', 'sources', 'folder_key, judge') }}
            and predictions.rule_group is not distinct from sources.source_group
    left join {{ ref('int_shared_scores') }} as shared on {{ same('predictions', 'shared', 'folder_key, line') }}
),

-- An action is an item once with the score of all its rules, and once more for each rule.
{% for name, is_of_one_rule in [('whole_actions', false), ('actions_by_rule', true)] %}
    {% set scored = 'checks' if is_of_one_rule else 'actions' %}
    {{ name }} as (
        select
            {% for column in of_the_source %}
                sources.{{ column }},
            {% endfor %}
            actions.folder_key as batch_key,
            actions.folder_key,
            null as judge,
            null as line,
            actions.episode_key,
            actions.step,
            actions.rank,
            null as cluster,
            actions.unit,
            actions.pooled_unit,
            actions.day,
            actions.model,
            actions.is_proposal,
            actions.has_run,
            actions.t_allow as usual_t_allow,
            actions.model as scorer,
            true as is_score_shared,
            actions.p as shared_p,
            {{ is_of_one_rule | lower }} as is_of_one_rule,
            {{ scored }}.p,
            {{ scored }}.p as risk,
            {{ 'checks.ground_truth is not null' if is_of_one_rule else 'actions.has_ground_truth' }} as came_labelled,
            {{ trusted_label('checks') if is_of_one_rule else 'actions.label' }} as label,
            null as model_label,
            null as label_source
        from {{ ref('int_actions') }} as actions
        {% if is_of_one_rule %}
            inner join {{ ref('int_checks') }} as checks
                on {{ same('actions', 'checks', 'folder_key, episode_key, step, rank') }}
        {% endif %}
        -- Every action has a source. A left join stops the planner from joining it first and multiplying the rows.
        left join {{ ref('int_sources') }} as sources
            on actions.folder_key = sources.folder_key
                and {{ 'checks.rule_key = sources.rule_key' if is_of_one_rule else 'sources.rule_key is null' }}
    ),
{% endfor %}

items as (
    select * from table_rows
    union all
    select * from whole_actions
    union all
    select * from actions_by_rule
),

on_grid as (
    select
        items.*,
        greatest({{ grid_fineness('items.risk', scale_width('items.scale')) }}, items.least_fineness) as fineness,
        spans.policy_key,
        case when spans.policy_key is null then items.usual_t_allow else spans.p_allow end as t_allow,
        case
            when spans.policy_key is not null and items.is_proposal and not items.is_of_one_rule
                then coalesce(stops.decision, 'allow')
        end as decision
    from items
    left join {{ ref('int_policy_spans') }} as spans on {{ is_in_span('items', 'spans') }}
    left join {{ ref('int_policy_stops') }} as stops on {{ same_item('items', 'stops') }}
)

-- `decision` is that of the shipped policy. With no policy, an item is flagged if its p is at least t_allow.
select
    *,
    case when p is not null then coalesce(decision != 'allow', p >= t_allow) end as is_flagged,
    coalesce(has_run, not is_flagged, false) as is_let_through,
    {{ grid_cell('risk', 'fineness') }} as cell,
    {{ part('is_complete', 'scorer', 'is_proposal', 'shared_p') }} as part,
    case
        when is_score_shared then {{ level('is_complete', 'shared_p', grid_fineness('shared_p', '1e0')) }}
        else {{ level('is_complete', 'risk', 'fineness') }}
    end as level
from on_grid
