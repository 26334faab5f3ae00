{% set given = workspace_settings() %}

select
    cast({{ text_literal(given.no_worse_than) if given.get('no_worse_than') else 'null' }} as string) as no_worse_than,
    cast({{ double_literal(given.margin) if given.get('margin') else 'null' }} as double) as margin,
    cast(null as string) as experiment,
    {{ (is_set('max_missed') or is_set('max_false_blocks') or is_set('max_escalated')) | lower }} as has_budget
