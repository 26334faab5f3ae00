{# The columns of a row of int_labels that int_votes reads. #}
{% macro label_columns(labels) -%}
    {{ labels }}.folder_key as label_folder_key,
    {{ labels }}.line as label_line,
    {%- for column in ['label', 'labeler', 'is_model', 'is_ruling', 'labelled_at', 'recorded_at'] %}
        {{ labels }}.{{ column }}{{ ',' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# A row's `label`, or NULL if a model made it. The relation must have `label` and `is_model_label`. #}
{% macro trusted_label(relation) -%}
    case when not {{ relation }}.is_model_label then {{ relation }}.label end
{%- endmacro %}


{# Whether a text has this word, with no letter next to it. #}
{% macro has_word(text, word) -%}
    {%- set before, after = text_literal('(^|\\PL)\\Q'), text_literal('\\E(\\PL|$)') -%}
    (regexp_extract({{ text }}, concat({{ before }}, {{ word }}, {{ after }}), 0) != '')
{%- endmacro %}
