{#
    Converts a score in the user's direction to a risk, where higher means more likely a violation. It is its own
    inverse.
#}
{% macro oriented(value, is_high_safe) -%}
    case when {{ is_high_safe }} then 0 - {{ value }} else {{ value }} end
{%- endmacro %}


{#
    The decision of a threshold pair on an item. `risk` and both thresholds are risks, as `oriented` gives them, and an
    unanswered item's risk is NULL. An item that is answered for only some of its rules can be blocked, but not allowed.
#}
{% macro decision(risk, t_allow, t_block, has_queue='true', is_answered='true') -%}
    case
        when {{ risk }} < {{ t_allow }} and {{ is_answered }} then 'allow'
        when {{ risk }} > {{ t_block }} or not {{ has_queue }} then 'block'
        else 'escalate'
    end
{%- endmacro %}


{#
    Thins out the thresholds to try. The value changes at each of the first 200 ranks, and then once per 2% of growth. A
    threshold is kept wherever it changes.
#}
{% macro rank_stop(rank) -%}
    (least({{ rank }}, 200) + floor(50 * ln(greatest({{ rank }}, 200) / 200e0)))
{%- endmacro %}


{#
    Turns a model's probability into a grade or a label. Exactly 0.5 is a violation, so that a model which cannot tell
    never passes an item.
#}
{% macro says_violation(p) -%}
    ({{ p }} >= 0.5e0)
{%- endmacro %}


{#
    The name of the independent unit that an episode is in. In a pool of runs, episodes with the same seed form one
    unit, and so do episodes with the same id and no seed.
#}
{% macro episode_cluster(is_pooled, episodes) -%}
    case
        when {{ is_pooled }}
            then coalesce('seed ' || cast({{ episodes }}.seed as string), 'episode ' || {{ episodes }}.episode_id)
        else concat({{ episodes }}.run_name, ' ', {{ episodes }}.episode_id)
    end
{%- endmacro %}


{% macro unit_in_series(rows) -%}
    case when {{ rows }}.scope = 'pooled' then {{ rows }}.pooled_unit else {{ rows }}.unit end
{%- endmacro %}


{# The names by which a file of labels refers to a row of a dataset, and to an action of a run. #}
{% macro row_id(item_id, line) -%}
    coalesce({{ item_id }}, concat('line ', {{ line }}))
{%- endmacro %}

{% macro action_id(episode_id, step, rank) -%}
    concat({{ episode_id }}, ' step ', {{ step }}, case when {{ rank }} > 0 then concat(' candidate ', {{ rank }}) else '' end)
{%- endmacro %}


{# The columns that identify a series: one judge's scores in a version, run or pool, for all rules or for one. #}
{% macro series_columns(relation=none) -%}
    {%- for column in ['series_key', 'scope', 'subject', 'version', 'judge', 'rule_group', 'observed_at', 'is_current'] -%}
        {{ relation ~ '.' if relation }}{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{% macro series_order(relation) -%}
    {{ relation }}.scope, {{ relation }}.subject, {{ relation }}.version, {{ relation }}.judge, {{ relation }}.rule_group
{%- endmacro %}


{#
    Query: `counts`, which counts items by source, with each row repeated for every series that its source feeds.
    `is_in_use` is false for the rows of a judge's model that a newer model has replaced. With `has_periods`, each row
    also gets its `period`.
#}
{% macro by_series(counts, has_periods=false) -%}
    select
        counts.*,
        sources.series_key,
        sources.scope,
        sources.rule_group,
        sources.source_group,
        replaced.series_key is null as is_in_use
        {%- if has_periods %}, {{ period('counts.day', 'periods') }} as period{% endif %}
    from {{ counts }} as counts
    inner join {{ due('int_series_sources') }} as sources
        on {{ same('counts', 'sources', 'folder_key, source_key') }} and sources.gives_items
    left join {{ ref('int_replaced_models') }} as replaced
        on sources.series_key = replaced.series_key and {{ is_by_replaced_model('counts', 'replaced') }}
    {%- if has_periods %}
        left join {{ ref('int_label_periods') }} as periods on counts.folder_key = periods.folder_key
    {%- endif %}
{%- endmacro %}


{# The condition that joins items, with their source, model and day, to a row of int_replaced_models of their series. #}
{% macro is_by_replaced_model(items, replaced) -%}
    {{ items }}.source_key = {{ replaced }}.source_key and ({{ items }}.model is not distinct from {{ replaced }}.model)
    and ({{ replaced }}.model is not null or {{ items }}.day <= {{ replaced }}.last_day)
{%- endmacro %}


{# How unsure a judge is of an item. Items with more doubt are more likely to be sampled for labelling. #}
{% macro doubt(p) -%}
    sqrt({{ p }} * (1 - {{ p }}))
{%- endmacro %}


{#
    Aggregate: the mean of an item's scores. It is rounded, since the last digits of a sum depend on the order of its
    terms.
#}
{% macro mean_score(p) -%}
    floor(avg(case when {{ p }} between 0 and 1 then {{ p }} end) * 1e12 + 0.4e0) / 1e12
{%- endmacro %}


{# The score of a record, in the user's scale. It is clamped, since a logit may be infinite but a threshold may not. #}
{% macro stored_score() -%}
    coalesce({{ clip('score', '-1e300', '1e300') }}, {{ without_overshoot('p') }})
{%- endmacro %}


{# Renames a user's group or rule called (all), so that it cannot be mistaken for the row about all items. #}
{% macro user_name(name) -%}
    replace({{ name }}, '(all)', '[all]')
{%- endmacro %}


{#
    The columns that identify one judge's item. A row of a dataset has only the first four, and a logged action has all
    but judge and line.
#}
{% macro item_columns(relation) -%}
    {%- for column in ['batch_key', 'folder_key', 'judge', 'line', 'episode_key', 'step', 'rank'] -%}
        {{ relation }}.{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{% macro same_item(left, right) -%}
    {{ same(left, right, 'batch_key, folder_key') }}
    {%- for column in ['judge', 'line', 'episode_key', 'step', 'rank'] %}
        and ({{ left }}.{{ column }} is not distinct from {{ right }}.{{ column }})
    {%- endfor -%}
{%- endmacro %}


{#
    Query: the items that the thresholds do not allow, each with its `decision`. An item is blocked if any rule blocks
    it, and allowed if every rule allows it. `scores` has a row for each item and rule, with its `risk` and `has_queue`.
    `thresholds` has an `allow_risk` and a `block_risk` for each `key` and rule. A rule with no thresholds is treated as
    unanswered.
#}
{% macro stopped_items(scores, thresholds, key) -%}
    select
        {{ key }}, {{ item_columns('decided') }},
        case when bool_or(decision = 'block') then 'block' else 'escalate' end as decision
    from (
        select
            scores.*,
            {{ decision('scores.risk', 'thresholds.allow_risk', 'thresholds.block_risk', 'scores.has_queue') }} as decision
        from {{ scores }} as scores
        left join {{ thresholds }} as thresholds on {{ same('scores', 'thresholds', key ~ ', rule') }}
    ) as decided
    where decision != 'allow'
    group by {{ key }}, {{ item_columns('decided') }}
{%- endmacro %}
