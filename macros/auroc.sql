{#
    Query: `rows`, which have a `risk`, a `label` and a count of `items`, plus the `auroc` of each group of `keys` and
    each item's `auroc_influence`, from which the variance follows (DeLong's method).

    An item's placement is the share of the other class that it is ranked correctly against. A tie counts half.
#}
{% macro with_auroc(rows, keys) -%}
    {%- set violations %}sum(case when label then items else 0 end){% endset -%}
    {%- set clean %}sum(case when label then 0 else items end){% endset -%}
    with

    counted as (
        select
            *,
            {{ violations }} over up_to - {{ violations }} over tied / 2e0 as violations_below,
            {{ clean }} over up_to - {{ clean }} over tied / 2e0 as clean_below,
            {{ violations }} over whole as all_violations,
            {{ clean }} over whole as all_clean
        from {{ rows }}
        window
            up_to as (partition by {{ keys }} order by risk range between unbounded preceding and current row),
            tied as (partition by {{ keys }} order by risk range between current row and current row),
            whole as (partition by {{ keys }} order by risk rows between unbounded preceding and unbounded following)
    ),

    placed as (
        select
            *,
            case
                when label then {{ ratio('clean_below', 'all_clean') }}
                else 1 - {{ ratio('violations_below', 'all_violations') }}
            end as placement
        from counted
    ),

    -- The mean placement of either class is the AUROC.
    averaged as (
        select
            *,
            sum(items * placement) over (partition by {{ keys }}) / (all_violations + all_clean) as auroc
        from placed
    )

    select
        *,
        {{ ratio('placement - auroc', 'case when label then all_violations else all_clean end') }} as auroc_influence
    from averaged
{%- endmacro %}
