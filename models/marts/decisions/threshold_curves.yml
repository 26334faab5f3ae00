models:
  - name: threshold_curves
    description: >
      One row per judge and threshold, with what it would allow as t_allow and block as t_block. A pair is two
      rows, and sends the rest of the items to a person.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, place]}}
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: scope_name
        data_type: string
        description: '{{ doc("scope_name") }}'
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
      - name: place
        data_type: int
        description: Counts the thresholds from the safest.
      - name: threshold
        data_type: double
        description: In the user's own scale and direction.
      - name: p_threshold
        data_type: double
        description: The same as a probability of a violation.
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: violations
        data_type: bigint
        description: '{{ doc("item_violations") }}'
      - name: clean
        data_type: bigint
        description: '{{ doc("clean") }}'
      - name: allowed
        data_type: bigint
        description: '{{ doc("allowed") }}'
      - name: allowed_rate
        data_type: double
        description: >
          `allowed` over `items`.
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
      - name: blocked_rate
        data_type: double
        description: >
          `blocked` over `items`.
      - name: false_blocks
        data_type: bigint
        description: '{{ doc("false_blocks") }}'
      - name: false_block_rate
        data_type: double
        description: '{{ doc("false_block_rate") }}'
      - name: false_block_upper_95
        data_type: double
        description: '{{ doc("false_block_upper_95") }}'
