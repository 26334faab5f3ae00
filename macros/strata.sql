{# A label stands only for items of its own part: scored by one model, proposed or not, and answered or not. #}
{% macro part(scorer, is_proposal, shared_p) -%}
    concat(
        case when {{ is_proposal }} then 'proposed' else 'other' end,
        case when {{ shared_p }} is null then ' unanswered ' else ' answered ' end,
        coalesce({{ scorer }}, '')
    )
{%- endmacro %}


{# An item's place in its part. #}
{% macro level(shared_p) -%}
    coalesce({{ shared_p }}, 1)
{%- endmacro %}


{# Where labels stand for too few of the items, an estimate would mislead, and only an interval is given. #}
{% macro is_well_reached(unreached, items) -%}
    (10 * {{ unreached }} <= {{ items }})
{%- endmacro %}


{# The condition that joins a row of int_label_weights to a dataset's row of int_items. #}
{% macro weighs(weights, items) -%}
    {{ items }}.series_key = {{ weights }}.series_key
    and {{ part(items ~ '.scorer', 'true', items ~ '.shared_p') }} = {{ weights }}.part
    and {{ level(items ~ '.shared_p') }} = {{ weights }}.level
{%- endmacro %}
