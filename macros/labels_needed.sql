{#
    For one class of a series of items: how many more labels its budget takes, were none of them an error. `least` is
    the lowest bound that any threshold has, and NULL if the series lacks a class.
#}
{% macro labels_needed(class, least, budget) -%}
    {%- set in_all -%}
        ceil(case
            when is_estimated and {{ least }} < 1 then {{ class }} * ln(1 - {{ least }}) / ln(1 - {{ budget }})
            else {{ clean_trials_needed(budget, 'bound_risk') }} * coalesce({{ class }}_unit, 1)
        end)
    {%- endset -%}
    cast(
        case when coalesce({{ least }} > {{ budget }}, {{ budget }} < 1) then greatest({{ in_all }} - {{ class }}, 0) else 0 end
        as bigint
    )
{%- endmacro %}


{# The same in words, beside a column <class>_needed. Where items share a unit, it is units that are lacking. #}
{% macro labels_needed_in_words(class, least, budget, items, errors) -%}
    {%- set are_clustered = class ~ '_units < ' ~ class -%}
    {%- set units %}case when scope = 'dataset' then ' clusters' else ' independent episodes' end{% endset -%}
    case
        when {{ least }} > {{ budget }} then concat(
            'with ', {{ class }}, ' labelled {{ items }}',
            case when {{ are_clustered }} then concat(' in ', {{ class }}_units, {{ units }}) else '' end,
            ', the tightest budget for {{ errors }} is ', {{ percent_in_words(least) }},
            ', and this one takes about ',
            cast(ceil({{ class }}_needed * {{ ratio(class ~ '_units', class) }}) as bigint), ' more',
            case when {{ are_clustered }} then {{ units }} else '' end
        )
    end
{%- endmacro %}
