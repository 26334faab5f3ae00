models:
  - name: run_changes
    description: >-
      One row per current run and metric, compared with the previous run that has the same experiment and label and a
      valid episode.
    data_tests:
      - unique_key: {arguments: {columns: [run_name, metric]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: label
        data_type: string
        description: '{{ doc("label") }}'
      - name: metric
        data_type: string
        description: '{{ doc("metric") }}'
      - name: previous_run_name
        data_type: string
        description: The earlier run.
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: previous_value
        data_type: double
        description: The metric in the earlier run.
      - name: current_value
        data_type: double
        description: The metric in the current run.
      - name: difference
        data_type: double
        description: "`current_value` minus `previous_value`."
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
