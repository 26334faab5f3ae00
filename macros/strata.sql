{#
    A label stands only for items of its own part: scored by one model, proposed or not, and answered or not. A source
    that came with all of its labels stands for itself.
#}
{% macro part(is_complete, scorer, is_proposal, shared_p) -%}
    case
        when {{ is_complete }} then 'complete'
        else concat(
            case when {{ is_proposal }} then 'proposed' else 'other' end,
            case when {{ shared_p }} is null then ' unanswered ' else ' answered ' end,
            coalesce({{ scorer }}, '')
        )
    end
{%- endmacro %}


{# An item's place in its part: the cell of the score that its label is drawn by, on a grid ten times as coarse. #}
{% macro level(is_complete, score, fineness) -%}
    case when {{ is_complete }} then 0 else coalesce({{ grid_cell(score, '(' ~ fineness ~ ' / 10)') }}, 0) end
{%- endmacro %}


{# Where labels stand for too few of the items, an estimate would mislead, and only an interval is given. #}
{% macro is_well_reached(unreached, items) -%}
    (10 * {{ unreached }} <= {{ items }})
{%- endmacro %}


{# The sets of a series' items that have a violation rate, and so weights of their own: each name, with its condition. #}
{% macro populations() %}
    {{ return([
        ("'items'", 'is_proposal'),
        ("'let_through'", 'is_let_through'),
        ('cast(day as string)', "is_proposal and day is not null and rule_group = '(all)'"),
    ]) }}
{% endmacro %}


{# Among a run's checks, each rule has parts of its own. #}
{% macro check_part(sources, sums) -%}
    concat({{ sources }}.source_group, ' ', {{ sums }}.part)
{%- endmacro %}
