{# The columns of a row of int_labels that int_votes reads. #}
{% macro label_columns(labels) -%}
    {{ labels }}.folder_key as label_folder_key,
    {{ labels }}.line as label_line,
    {%- for column in ['label', 'labeler', 'is_model', 'is_ruling', 'labelled_at', 'recorded_at'] %}
        {{ labels }}.{{ column }}{{ ',' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# The label of a row that has a `label` and `is_model_label`, unless a model made it. #}
{% macro trusted_label(relation) -%}
    case when not {{ relation }}.is_model_label then {{ relation }}.label end
{%- endmacro %}


{#
    Whether a name in lower case holds a word of the setting model_labelers. The default words match whole words, where
    digits do not count as letters. A word that the user added matches anywhere in the name.
#}
{% macro is_named_like_a_model(name) -%}
    {%- set whole_words, patterns = ['autolabel'], [] -%}
    {%- for word in setting('model_labelers') | map('lower') -%}
        {%- do (whole_words if word in var('model_labelers') else patterns).append(modules.re.escape(word)) -%}
    {%- endfor -%}
    {%- do patterns.append('(^|\\PL)(' ~ whole_words | join('|') ~ ')(\\PL|$)') -%}
    (regexp_extract({{ name }}, {{ text_literal(patterns | join('|')) }}, 0) != '')
{%- endmacro %}
