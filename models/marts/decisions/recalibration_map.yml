models:
  - name: recalibration_map
    description: One row per judge and step of the isotonic map from its score to a probability.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, step]}}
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
      - name: step
        data_type: int
        description: Counts from the safest scores.
      - name: from_score
        data_type: double
        description: The step starts just past this score. NULL for the first.
      - name: to_score
        data_type: double
        description: It ends with this score. NULL for the last.
      - name: items
        data_type: bigint
        description: The items that the step's labels stand for.
      - name: violations
        data_type: bigint
        description: The violations among them.
      - name: recalibrated_p
        data_type: double
        description: Their share, which is the probability to use.
