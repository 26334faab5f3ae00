{#
    The order of pairs, and of judges by their best pairs. Among pairs within budget, the lowest review load comes first,
    and then the most room under the error budgets. If none is within budget, the nearest pair comes first: it keeps the
    load and the false blocks within their budgets, and misses the fewest violations.
    A replay has few thresholds, and may keep the budget for false blocks only by blocking nothing. So a replay's pairs
    are ordered by the sum of the two errors' excess over their budgets.
#}
{% macro best_pair_first() -%}
    is_within desc, excess_load asc, {{ fewest_errors_first() }}
{%- endmacro %}


{# The part of that order which does not depend on the budget for the review load. #}
{% macro fewest_errors_first() -%}
    excess_false_block + case when is_replayed then excess_missed else 0 end asc,
    excess_missed asc, escalation_rate asc, budget_used asc, missed_rate + false_block_rate asc
{%- endmacro %}


{# The columns that say what a pair does. #}
{% macro pair_columns(relation=none) -%}
    {%- for column in [
        't_allow', 't_block', 'p_allow', 'p_block', 'allowed', 'missed', 'missed_rate', 'missed_upper_95',
        'blocked', 'false_blocks', 'false_block_rate', 'false_block_upper_95', 'escalations', 'escalation_rate',
        'is_missed_within', 'is_false_block_within', 'is_load_within', 'block_precision', 'allow_place', 'block_place',
    ] -%}
        {{ relation ~ '.' if relation }}{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
