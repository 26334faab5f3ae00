{{ config(materialized='view') }}

{% set columns = {
    'batch_key': 'batch_key', 'folder_key': 'folder_key', 'judge': 'judge', 'line': 'line', 'episode_key': 'episode_key',
    'step': 'step', 'rank': 'rank', 'day': 'day', 'rule': "'(all)'", 'risk': 'risk',
} %}

select {{ padded(columns, {'rule': 'rule'}) }}
from {{ ref('int_rule_scores') }}

union all

select {{ padded(columns, {'episode_key': 'null', 'step': 'null', 'rank': 'null'}) }}
from {{ ref('int_predictions') }}

union all

select {{ padded(columns, {'batch_key': 'folder_key', 'judge': 'null', 'line': 'null', 'risk': 'p'}) }}
from {{ ref('int_actions') }}
where is_proposal
