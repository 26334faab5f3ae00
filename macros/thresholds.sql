{#
    Thresholds are taken from a grid: the numbers with three significant digits in their distance from the nearer end
    of the scale. Log-odds have no ends, and take three digits of themselves. All of these macros take risks.
#}

{# The width of a scale, or NULL if it has no ends. #}
{% macro scale_width(scale) -%}
    case {{ scale }} when 'probability' then 1e0 when 'percent' then 100e0 end
{%- endmacro %}


{# How many steps of the grid near this risk make 1. It is a power of ten, so dividing by it gives a short number. #}
{% macro grid_fineness(risk, width) -%}
    {%- set distance -%}
        case
            when abs({{ risk }}) > {{ width }} / 2 then greatest(abs({{ width }} - abs({{ risk }})), {{ width }} * 1e-12)
            else greatest(abs({{ risk }}), 1e-200)
        end
    {%- endset -%}
    power(10, greatest(2 - floor(log10({{ distance }})), 0))
{%- endmacro %}


{# The least fineness for scores with this standard deviation. The grid alone would merge most of those that crowd. #}
{% macro fineness_for(deviation) -%}
    case when {{ deviation }} > 1e-7 then power(10, greatest(ceil(log10(30 / {{ deviation }})), 0)) else 1 end
{%- endmacro %}


{% macro rounded(value, fineness) -%}
    (round({{ value }} * {{ fineness }}) / {{ fineness }})
{%- endmacro %}


{# A risk's cell: the grid's number that it equals, or else the middle of the step that it is in. #}
{% macro grid_cell(risk, fineness) -%}
    (round({{ risk }} * {{ fineness }}) + sign({{ risk }} - {{ rounded(risk, fineness) }}) / 2) / {{ fineness }}
{%- endmacro %}


{#
    Whether a threshold lies strictly between two scores, so that < and <= decide alike. It must do so in 32-bit floats
    too, unless those cannot tell the scores apart, and so cannot be what the judge works in.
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


{# A risk as the probability of a violation. #}
{% macro risk_as_probability(risk, scale, is_high_safe) -%}
    case
        when {{ scale }} = 'logit' then 1 / (1 + exp(-{{ clip(risk, -700, 700) }}))
        when {{ is_high_safe }} then 1 + {{ risk }} / {{ scale_width(scale) }}
        else {{ risk }} / {{ scale_width(scale) }}
    end
{%- endmacro %}
