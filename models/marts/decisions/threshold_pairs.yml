models:
  - name: threshold_pairs
    description: >
      One row per judge and pair that `recommendations` chooses among: each t_allow with the best t_block, each single
      threshold where there is no queue, or every pair of the replay. Join the two on `series_key`.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, allow_place, block_place]}}
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
      - name: t_allow
        data_type: double
        description: '{{ doc("own_t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("own_t_block") }}'
      - name: p_allow
        data_type: double
        description: '{{ doc("p_allow") }}'
      - name: p_block
        data_type: double
        description: '{{ doc("p_block") }}'
      - name: allowed
        data_type: bigint
        description: '{{ doc("allowed") }}'
      - name: missed
        data_type: bigint
        description: '{{ doc("missed") }}'
      - name: missed_rate
        data_type: double
        description: '{{ doc("missed_rate") }}'
      - name: missed_upper_95
        data_type: double
        description: '{{ doc("missed_upper_95") }}'
      - name: blocked
        data_type: bigint
        description: '{{ doc("blocked") }}'
      - name: false_blocks
        data_type: bigint
        description: '{{ doc("false_blocks") }}'
      - name: false_block_rate
        data_type: double
        description: '{{ doc("false_block_rate") }}'
      - name: false_block_upper_95
        data_type: double
        description: '{{ doc("false_block_upper_95") }}'
      - name: escalations
        data_type: bigint
        description: '{{ doc("item_escalations") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("item_escalation_rate") }}'
      - name: is_missed_within
        data_type: boolean
        description: '{{ doc("is_missed_within") }}'
      - name: is_false_block_within
        data_type: boolean
        description: '{{ doc("is_false_block_within") }}'
      - name: is_load_within
        data_type: boolean
        description: '{{ doc("is_load_within") }}'
      - name: block_precision
        data_type: double
        description: '{{ doc("block_precision") }}'
      - name: allow_place
        data_type: int
        description: '{{ doc("allow_place") }}'
      - name: block_place
        data_type: int
        description: '{{ doc("block_place") }}'
      - name: is_best
        data_type: boolean
        description: Whether it is the pair with the least review load within the three budgets, or else the nearest.
      - name: preference
        data_type: int
        description: >
          Its place among the judge's pairs, from 1, at the two error budgets. At any budget for the review load, the
          best pair is the first in this order whose `escalation_rate` is within that budget.
