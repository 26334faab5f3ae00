models:
  - name: recalibration_map
    description: One row per judge and step of the isotonic regression that maps its score to a calibrated probability.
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
        description: The step's number, from 1 for the safest scores.
      - name: from_score
        data_type: double
        description: The step covers scores that are riskier than this one. NULL for the first step.
      - name: to_score
        data_type: double
        description: The riskiest score that the step covers. NULL for the last step.
      - name: items
        data_type: bigint
        description: The number of items that the step's labels represent.
      - name: violations
        data_type: bigint
        description: The number of violations that the step's labels represent.
      - name: recalibrated_p
        data_type: double
        description: The share of the step's items that are violations. Use this as the probability for its scores.
