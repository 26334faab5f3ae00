models:
  - name: load_tradeoffs
    description: >-
      One row per judge and limit on the review load, with the threshold pair that has the lowest upper bound on the
      miss rate, within that load and the budget for false blocks. If there is no such pair, the pair's columns are
      NULL.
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
        description: The limit on the review load, as a share of all items. It is 0, 0.02, 0.1 or the budget.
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
