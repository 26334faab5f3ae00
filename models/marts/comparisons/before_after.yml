models:
  - name: before_after
    description: One row per experiment and metric, comparing the current `off` run with the default shield-on run.
    data_tests:
      - unique_key: {arguments: {columns: [subject, metric]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: metric
        data_type: string
        description: '{{ doc("metric") }}'
      - name: off_run_name
        data_type: string
        description: The run with the shield off.
      - name: on_run_name
        data_type: string
        description: The run with the shield on.
      - name: off_value
        data_type: double
        description: The metric with the shield off.
      - name: on_value
        data_type: double
        description: The metric with the shield on.
      - name: difference
        data_type: double
        description: "`on_value` minus `off_value`."
      - name: difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: is_significant
        data_type: boolean
        description: '{{ doc("is_significant") }}'
      - name: method
        data_type: string
        description: '{{ doc("method") }}'
      - name: pairs
        data_type: bigint
        description: '{{ doc("pairs") }}'
      - name: unpaired
        data_type: bigint
        description: '{{ doc("unpaired") }}'
      - name: is_comparable
        data_type: boolean
        description: '{{ doc("is_comparable") }}'
      - name: is_worse
        data_type: boolean
        description: '{{ doc("is_worse") }}'
      - name: off_labelled
        data_type: bigint
        description: For `let_through_violation_rate` only, the number of labelled actions that ran with the shield off.
      - name: off_value_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: off_value_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: on_labelled
        data_type: bigint
        description: For `let_through_violation_rate` only, the number of labelled actions that ran with the shield on.
      - name: on_value_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: on_value_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
