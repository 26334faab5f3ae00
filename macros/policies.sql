{#
    The condition that joins items to the row of int_policy_spans that decides them: the policy in force on their day.
    Items from before the first policy, and those with no day, take the newest.
#}
{% macro is_in_span(items, spans) -%}
    {{ items }}.folder_key = {{ spans }}.folder_key and ({{ items }}.judge is not distinct from {{ spans }}.judge)
    and case
        when {{ items }}.day >= {{ spans }}.first_day
            then {{ items }}.day >= {{ spans }}.from_day and coalesce({{ items }}.day < {{ spans }}.until_day, true)
        else {{ spans }}.until_day is null
    end
{%- endmacro %}


{# The labelling period that an item's day is in, from a row of int_label_periods. Empty if it is in none. #}
{% macro period(day, periods) -%}
    case
        {%- for name in ['week', 'month', 'shipped'] %}
            when {{ day }} >= {{ periods }}.{{ name }}_from then ' {{ name }}'
        {%- endfor %}
        else ''
    end
    || case when {{ day }} >= {{ periods }}.thin_from then ' thin' else '' end
{%- endmacro %}


{# The condition that joins items, with their series, part, level and period, to their row of int_strata. #}
{% macro is_in_stratum(items, strata) -%}
    {{ same(items, strata, 'series_key, level') }} and concat({{ items }}.part, {{ items }}.period) = {{ strata }}.part
{%- endmacro %}


{#
    Query: the newest day of each `key`, as `last_day`. `counts` has items by day. A day with under ten items that comes
    over a week after the previous day is ignored as misdated, since it would hide the real last days.
#}
{% macro newest_days(counts, key) -%}
    select {{ key }}, coalesce(max(case when items >= 10 or day <= day_before + 7 then day end), min(day)) as last_day
    from (
        select {{ key }}, day, sum(items) as items, lag(day) over (partition by {{ key }} order by day) as day_before
        from {{ counts }}
        where day is not null
        group by {{ key }}, day
    )
    group by {{ key }}
{%- endmacro %}
