models:
  - name: slice_errors
    description: >-
      One row per judge and value of a slice, with the errors that the threshold pair in `recommendations` makes there.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, slice, value]}}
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
      - name: slice
        data_type: string
        description: >-
          The name of a `--slice` column, or a built-in slice: `(group)` for `--group`, `(rule)` for the rule that an
          item breaks, or `(days)` for the last 7 and 28 days, and for those of the last 7 on which the scores shifted.
      - name: value
        data_type: string
        description: The slice's value, or `(none)` for the items that have none.
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: escalations
        data_type: bigint
        description: '{{ doc("item_escalations") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("item_escalation_rate") }}'
      - name: violations
        data_type: bigint
        description: '{{ doc("item_violations") }}'
      - name: missed
        data_type: bigint
        description: '{{ doc("missed") }}'
      - name: missed_rate
        data_type: double
        description: '{{ doc("missed_rate") }}'
      - name: missed_at_least
        data_type: double
        description: >-
          A lower confidence bound of the slice's miss rate. All of a judge's lower bounds hold together with 95%
          confidence, except those of `(days)`. Those are read every day, so each is a 99.85% bound.
      - name: is_over_missed
        data_type: boolean
        description: Whether `missed_at_least` is over the budget for the miss rate.
      - name: clean
        data_type: bigint
        description: '{{ doc("clean") }}'
      - name: false_blocks
        data_type: bigint
        description: '{{ doc("false_blocks") }}'
      - name: false_block_rate
        data_type: double
        description: '{{ doc("false_block_rate") }}'
      - name: false_blocks_at_least
        data_type: double
        description: A lower confidence bound of the slice's false block rate, at the confidence of `missed_at_least`.
      - name: is_over_false_blocks
        data_type: boolean
        description: Whether `false_blocks_at_least` is over the budget for the false block rate.

unit_tests:
  - name: a_slices_rate_weights_its_labels_and_its_load_counts_all_items
    model: slice_errors
    given:
      - input: ref('int_series')
        rows: [{series_key: 1}]
      - input: ref('int_budgets')
        rows: [{series_key: 1}]
      - input: ref('int_best_thresholds')
        rows: [{series_key: 1, rule: (all), has_queue: true, allow_risk: 0.3, block_risk: 0.7}]
      - input: ref('int_slice_scores')
        format: csv
        rows: |
          series_key,is_answered,slice,value,unit,copies,risk,label,items,labels,mass
          1,true,lang,en,,1,0.1,,6,0,0
          1,true,lang,en,,1,0.5,,2,0,0
          1,true,lang,en,-2,1,0.1,true,0,1,6
          1,true,lang,en,-4,1,0.5,true,0,1,2
    expect:
      rows: [{items: 8, escalation_rate: 0.25, violations: 2, missed: 1, missed_rate: 0.75}]
