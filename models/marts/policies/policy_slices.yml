models:
  - name: policy_slices
    description: >-
      One row per policy in force and value of a slice, with the errors that the policy made there in its last 28 days.
      A slice with no label in those days has no row.
    data_tests:
      - unique_key: {arguments: {columns: [policy_key, slice, value]}}
    columns:
      - name: policy_key
        data_type: bigint
        description: '{{ doc("policy_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: slice
        data_type: string
        description: >-
          The name of a `--slice` column, `(group)` for `--group`, or `(rule)` for the rule that a message breaks.
      - name: value
        data_type: string
        description: The slice's value, or `(none)` for the items that have none.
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
          A lower confidence bound of the slice's miss rate. All of a policy's lower bounds hold together with 99.85%
          confidence, because people read them every day.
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
