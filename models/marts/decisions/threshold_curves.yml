models:
  - name: threshold_curves
    description: >-
      One row per judge and threshold, with what the threshold would allow as t_allow and what it would block as
      t_block. A threshold pair combines two rows, and sends the remaining items to a person. If each rule has its own
      thresholds, a row represents one threshold for each rule, and `threshold` is NULL.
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
        description: The threshold's position, from 1 for the lowest risk, which allows the fewest items.
      - name: threshold
        data_type: double
        description: The threshold, in the scale and direction of the judge's own scores.
      - name: p_threshold
        data_type: double
        description: The threshold as a probability of a violation. NULL with `--scale score`.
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
        description: The share of all items that are allowed.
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
        description: The share of all items that are blocked.
      - name: false_blocks
        data_type: bigint
        description: '{{ doc("false_blocks") }}'
      - name: false_block_rate
        data_type: double
        description: '{{ doc("false_block_rate") }}'
      - name: false_block_upper_95
        data_type: double
        description: '{{ doc("false_block_upper_95") }}'
      - name: block_precision
        data_type: double
        description: '{{ doc("block_precision") }}'
      - name: no_queue_false_blocks
        data_type: bigint
        description: The labelled clean items that are not allowed. With no review queue, they are all blocked.
      - name: no_queue_false_block_rate
        data_type: double
        description: The false block rate with no review queue, which is the share of clean items that are not allowed.
      - name: no_queue_false_block_upper_95
        data_type: double
        description: The upper bound (a one-sided 95% confidence bound) of `no_queue_false_block_rate`.
      - name: no_queue_block_precision
        data_type: double
        description: >-
          The precision with no review queue, which is the share of violations among the items that are not allowed.

unit_tests:
  - name: no_miss_in_two_leaves_a_bound_of_one_half_at_a_risk_of_one_quarter
    model: threshold_curves
    given:
      - input: ref('int_threshold_counts')
        format: csv
        rows: |
          series_key,allowed,missed_mass,missed_unreached,missed_squares,missed_products,missed_weight,missed_lost,blocked,false_blocks_mass,passed_mass
          1,1,0,0,0,0,1,0,3,1,0.5
      - input: ref('int_item_series')
        format: csv
        rows: |
          series_key,items,bound_risk,rules,violations_mass,violations_squares,violations_unit,clean_mass,lost_labels,unscored_lost_violations
          1,4,0.25,0,2,2,1,2,0,0
    expect:
      format: csv
      rows: |
        allowed_rate,missed_rate,missed_upper_95,blocked_rate,false_block_rate,no_queue_false_block_rate
        0.25,0,0.5,0.75,0.5,0.75
