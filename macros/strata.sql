{#
    The part that an item is in. A label represents only items in the same part: scored by the same model, likewise
    proposed or not, and likewise answered or not. A source that came fully labelled is a separate part, `complete`.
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


{# An item's level: the score that it is sampled by, rounded to a grid ten times as coarse as the threshold grid. #}
{% macro level(is_complete, score, fineness) -%}
    case when {{ is_complete }} then 0 else coalesce({{ grid_cell(score, '(' ~ fineness ~ ' / 10)') }}, 0) end
{%- endmacro %}


{#
    Whether labels represent at least nine tenths of the items. With fewer, a point estimate would mislead, so only an
    interval is reported.
#}
{% macro is_well_reached(unreached, items) -%}
    (10 * {{ unreached }} <= {{ items }})
{%- endmacro %}


{#
    The subsets of a series' items that each get a violation rate, and so their own label weights. Each is a name and a
    condition.
#}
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
