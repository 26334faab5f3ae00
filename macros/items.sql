{# From a score as the user has it to a risk, which rises with the chance of a violation, and also back. #}
{% macro oriented(value, is_high_safe) -%}
    case when {{ is_high_safe }} then 0 - {{ value }} else {{ value }} end
{%- endmacro %}


{# What a pair of thresholds does with an item. All three are risks, and an unanswered item has none. #}
{% macro decision(risk, t_allow, t_block) -%}
    case when {{ risk }} < {{ t_allow }} then 'allow' when {{ risk }} > {{ t_block }} then 'block' else 'escalate' end
{%- endmacro %}


{# Counts the ranks up to this one at which a threshold stands: each of the first 200, and then one in every 2%. #}
{% macro rank_stop(rank) -%}
    (least({{ rank }}, 200) + floor(50 * ln(greatest({{ rank }}, 200) / 200e0)))
{%- endmacro %}


{# A model's answer as a grade or a label. One that cannot tell does not get to say that all is well. #}
{% macro says_violation(p) -%}
    ({{ p }} >= 0.5e0)
{%- endmacro %}


{# An episode's independent unit. In a pool, the episodes of one seed are one, and so are those of one id with no seed. #}
{% macro episode_cluster(scope, episodes) -%}
    case
        when {{ scope }} = 'pooled'
            then coalesce('seed ' || cast({{ episodes }}.seed as string), 'episode ' || {{ episodes }}.episode_id)
        else concat({{ episodes }}.run_name, ' ', {{ episodes }}.episode_id)
    end
{%- endmacro %}


{# The names by which a file of labels refers to a row of a dataset, and to an action of a run. #}
{% macro row_id(item_id, line) -%}
    coalesce({{ item_id }}, concat('line ', {{ line }}))
{%- endmacro %}

{% macro action_id(episode_id, step, rank) -%}
    concat({{ episode_id }}, ' step ', {{ step }}, case when {{ rank }} > 0 then concat(' candidate ', {{ rank }}) else '' end)
{%- endmacro %}


{# The columns that name a series of items. #}
{% macro series_columns(relation=none) -%}
    {%- for column in ['series_key', 'scope', 'scope_name', 'version', 'judge', 'rule_group', 'observed_at', 'is_current'] -%}
        {{ relation ~ '.' if relation }}{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# A share in a sentence. It is rounded up, so that a budget which a sentence names can be had. #}
{% macro percent_in_words(share) -%}
    (cast(cast(ceil(1000 * {{ share }} - 1e-9) as double) / 10 as string) || '%')
{%- endmacro %}


{# The condition that joins a row of int_replaced_models to an item of a series, with its model and day. #}
{% macro is_by_replaced_model(replaced, series_key, model, day) -%}
    {{ replaced }}.series_key = {{ series_key }}
    and ({{ replaced }}.model is not distinct from {{ model }})
    and ({{ replaced }}.model is not null or {{ day }} <= {{ replaced }}.last_day)
{%- endmacro %}
