models:
  - name: load_tradeoffs
    description: >
      One row per judge and amount of review, with the pair that misses the fewest at that load and keeps its false
      blocks within budget. Where no pair does, its columns are NULL.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, max_escalated]}}
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: rule_group
        data_type: string
        description: '{{ doc("rule_group") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: max_escalated
        data_type: double
        description: The share of all items that may go to review. It is 0, 0.02, 0.1 or the budget.
      - name: t_allow
        data_type: double
        description: '{{ doc("own_t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("own_t_block") }}'
      - name: missed_rate
        data_type: double
        description: '{{ doc("missed_rate") }}'
      - name: missed_upper_95
        data_type: double
        description: '{{ doc("missed_upper_95") }}'
      - name: false_block_rate
        data_type: double
        description: '{{ doc("false_block_rate") }}'
      - name: false_block_upper_95
        data_type: double
        description: '{{ doc("false_block_upper_95") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("item_escalation_rate") }}'
