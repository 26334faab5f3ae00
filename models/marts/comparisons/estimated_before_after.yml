models:
  - name: estimated_before_after
    description: >
      One row per experiment whose shield-off and shield-on runs are partly labelled, with the estimated share of
      violations among the actions that ran.
    data_tests:
      - unique_key: {arguments: {columns: [experiment]}}
    columns:
      - name: experiment
        data_type: string
        description: '{{ doc("experiment") }}'
      - name: off_run_name
        data_type: string
        description: The run with the shield off.
      - name: on_run_name
        data_type: string
        description: The default run with it on.
      - name: off_labelled
        data_type: bigint
        description: Labelled actions that ran with the shield off.
      - name: off_value
        data_type: double
        description: Violations over the actions that ran with the shield off.
      - name: off_value_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: off_value_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: on_labelled
        data_type: bigint
        description: Labelled actions that ran with the shield on.
      - name: on_value
        data_type: double
        description: Violations over the actions that ran with the shield on.
      - name: on_value_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: on_value_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: difference
        data_type: double
        description: On minus off.
      - name: difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: is_comparable
        data_type: boolean
        description: Whether the two runs are like for like.
      - name: is_significant
        data_type: boolean
        description: Whether the interval of the difference leaves out 0.
      - name: is_worse
        data_type: boolean
        description: '{{ doc("is_worse") }}'
