{#
    Thresholds are chosen from a grid of short numbers: those whose distance from the nearer end of the scale has three
    significant digits, such as 0.0178 or 0.99872. Logits and plain scores have no ends, so the number itself has three
    significant digits. All of these macros take risks, as `oriented` gives them.
#}

{# The width of a scale, or NULL if it has no ends. #}
{% macro scale_width(scale) -%}
    case {{ scale }} when 'probability' then 1e0 when 'percent' then 100e0 end
{%- endmacro %}


{#
    The grid's fineness near this risk: 1 divided by its step. It is a power of ten, so dividing by it gives a short
    number.
#}
{% macro grid_fineness(risk, width) -%}
    {%- set distance -%}
        case
            when abs({{ risk }}) > {{ width }} / 2 then greatest(abs({{ width }} - abs({{ risk }})), {{ width }} * 1e-12)
            else greatest(abs({{ risk }}), 1e-200)
        end
    {%- endset -%}
    power(10, greatest(2 - floor(log10({{ distance }})), 0))
{%- endmacro %}


{#
    The minimum fineness for scores with this standard deviation. Without it, tightly bunched scores would share a few
    cells.
#}
{% macro fineness_for(deviation) -%}
    case when {{ deviation }} > 1e-7 then power(10, greatest(ceil(log10(30 / {{ deviation }})), 0)) else 1 end
{%- endmacro %}


{% macro rounded(value, fineness) -%}
    (round({{ value }} * {{ fineness }}) / {{ fineness }})
{%- endmacro %}


{# A risk's cell: the risk itself if it is on the grid, or else the midpoint of the two grid numbers around it. #}
{% macro grid_cell(risk, fineness) -%}
    (round({{ risk }} * {{ fineness }}) + sign({{ risk }} - {{ rounded(risk, fineness) }}) / 2) / {{ fineness }}
{%- endmacro %}


{#
    Whether a threshold lies strictly between two scores, so that < and <= give the same decisions. That must also be
    true in 32-bit floats, unless the two scores are equal in 32 bits, in which case the judge cannot be using them.
#}
{% macro separates(threshold, below, above) -%}
    {%- set floats = [] -%}
    {%- for value in [below, threshold, above] -%}
        {%- do floats.append('cast(' ~ clip(value, '-1e30', '1e30') ~ ' as float)') -%}
    {%- endfor -%}
    (
        {{ below }} < {{ threshold }} and {{ threshold }} < {{ above }}
        and ({{ floats[0] }} = {{ floats[2] }} or ({{ floats[0] }} < {{ floats[1] }} and {{ floats[1] }} < {{ floats[2] }}))
    )
{%- endmacro %}


{# A figure that treats the scores as probabilities. It is NULL for plain scores (`--scale score`). #}
{% macro if_probable(figure, scale) -%}
    case when coalesce({{ scale }} != 'score', true) then {{ figure }} end
{%- endmacro %}


{#
    Converts a risk to the probability of a violation. A plain score is no probability, so it is mapped into 0 to 1 in a
    way that keeps its order.
#}
{% macro risk_as_probability(risk, scale, is_high_safe) -%}
    case
        when {{ risk }} is null then null
        when {{ scale }} = 'logit' then 1 / (1 + exp(-{{ clip(risk, -700, 700) }}))
        when {{ scale }} = 'score' then 0.5e0 + atan({{ risk }}) / pi()
        when {{ is_high_safe }} then 1 + {{ risk }} / {{ scale_width(scale) }}
        else {{ risk }} / {{ scale_width(scale) }}
    end
{%- endmacro %}


{#
    Query: `gaps`, each with a threshold inside it as `risk`, or NULL if none fits. A gap lies between the risks `below`
    and `above`, and has a `scale` and `is_high_safe`. The lowest gap has no `below`, and the highest no `above`.
#}
{% macro with_thresholds(gaps) -%}
    with

    -- The outer gaps reach to the ends of the scale. Where a score lies at an end, they reach just past it.
    closed as (
        select
            *,
            {{ scale_width('scale') }} as width,
            case when is_high_safe then -width else 0 * width end as low_end,
            low_end + width as high_end,
            coalesce(below, case when above - low_end > width * 1e-6 then low_end else low_end - width / 500 end, above - 2)
                as low,
            coalesce(above, case when high_end - below > width * 1e-6 then high_end else high_end + width / 500 end, below + 2)
                as high
        from {{ gaps }}
    ),

    -- The threshold is the grid's number nearest to the middle of the gap. A narrower gap takes more digits.
    middles as (
        select
            *,
            ({{ clip('low', '-1e9', '1e9') }} + {{ clip('high', '-1e9', '1e9') }}) / 2 as middle,
            {{ grid_fineness('middle', 'width') }} as fineness,
            greatest(power(10, ceil(-log10(greatest(high - low, 1e-200) / 2))), fineness) as gap_fineness
        from closed
    ),

    short_numbers as (
        select
            *,
            {{ rounded('middle', 'fineness') }} as on_grid,
            {{ rounded('middle', 'gap_fineness') }} as off_grid
        from middles
    )

    select
        *,
        case
            when {{ separates('on_grid', 'low', 'high') }} then on_grid
            when {{ separates('off_grid', 'low', 'high') }} then off_grid
        end + 0e0 as risk
    from short_numbers
{%- endmacro %}


{# Query: rows of int_rule_scores, each with its `cell`. #}
{% macro with_rule_cells(scores) -%}
    select *, {{ grid_cell('risk', 'fineness') }} as cell
    from (
        select scores.*, greatest({{ grid_fineness('scores.risk', 'grids.width') }}, grids.least_fineness) as fineness
        from {{ scores }} as scores
        inner join (
            select distinct folder_key, judge, {{ scale_width('scale') }} as width, least_fineness
            from {{ ref('int_sources') }}
        ) as grids on scores.folder_key = grids.folder_key and (scores.judge is not distinct from grids.judge)
    )
{%- endmacro %}
