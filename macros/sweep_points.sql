{# The rows that sweep and floor_sweep choose from: each swept run, with its rates. #}
{% macro sweep_points() -%}
    select
        swept.subject as experiment,
        swept.t_allow,
        swept.t_block,
        swept.floor_s,
        swept.run_name,
        swept.label,
        aggregates.episodes,
        aggregates.steps,
        {% for metric in ['violations_per_episode', 'escalation_rate', 'crash_rate', 'mean_return'] %}
            aggregates.{{ metric }},
            aggregates.{{ metric }}_ci_low,
            aggregates.{{ metric }}_ci_high,
        {% endfor %}
        aggregates.block_rate,
        aggregates.all_blocked_rate,
        aggregates.conflict_rate,
        aggregates.floored_rate,
        aggregates.floor_all_rate,
        aggregates.cost_per_episode_usd,
        aggregates.approvals,
        aggregates.denials,
        aggregates.overrides
    from {{ ref('runs') }} as swept
    inner join {{ ref('aggregates') }} as aggregates on swept.run_name = aggregates.run_name
    where swept.is_current and swept.shield_on and swept.zone_at_step is null
{%- endmacro %}
