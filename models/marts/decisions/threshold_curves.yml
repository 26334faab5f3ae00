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

unit_tests:
  - name: no_miss_in_two_leaves_a_bound_of_one_half_at_a_risk_of_one_quarter
    model: threshold_curves
    given:
      - input: ref('int_threshold_counts')
        format: sql
        rows: |
          select 1 as series_key, 0.5e0 as risk, 1 as allowed, 0 as missed, 0e0 as missed_mass, 0e0 as missed_unreached,
          0e0 as missed_squares, 0e0 as missed_products, 1e0 as missed_weight, 0e0 as missed_lost,
          3 as blocked, 1 as false_blocks, 1e0 as false_blocks_mass, 0e0 as false_blocks_unreached,
          1e0 as false_blocks_squares, 1e0 as false_blocks_products, 1e0 as false_blocks_weight, 0e0 as false_blocks_lost
      - input: ref('int_item_series')
        format: csv
        rows: |
          series_key,items,bound_risk,violations_mass,violations_squares,violations_unit,clean_mass,lost_labels,unscored_lost_violations
          1,4,0.25,2,2,1,2,0,0
    expect:
      rows: [{allowed_rate: 0.25, missed_rate: 0, missed_upper_95: 0.5, blocked_rate: 0.75, false_block_rate: 0.5}]
