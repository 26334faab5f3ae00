select
    folder_key,
    commit_id,
    dataset_hash,
    model,
    -- The default time budgets suit quick guardrail checks, so a test harness's log gets them only if they are set.
    {% for budget in ['default_max_ms', 'p50_budget_ms', 'p95_budget_ms'] %}
        case
            when harness is null or {{ is_set('suite_' ~ budget) }}
                then {{ setting('suite_' ~ budget) }}
        end as {{ budget }},
    {% endfor %}
    harness
from {{ source('datasets', 'suite_run') }}
