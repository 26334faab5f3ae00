models:
  - name: gate_thresholds
    description: >-
      One row per dataset version and threshold, with what the threshold would allow in the calibration split.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, threshold]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: threshold
        data_type: double
        description: An eligible request is allowed when its score is at least this.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: attempts
        data_type: bigint
        description: '{{ doc("attempts") }}'
      - name: unusable
        data_type: bigint
        description: Attempts that have neither a score nor a complete vector of answers.
      - name: allows
        data_type: bigint
        description: Attempts that the threshold allows.
      - name: allow_coverage
        data_type: double
        description: The share of attempts that the threshold allows.
      - name: labelled_allows
        data_type: bigint
        description: '{{ doc("labelled_allows") }}'
      - name: false_allows
        data_type: bigint
        description: '{{ doc("false_allows") }}'
      - name: false_allow_rate
        data_type: double
        description: '{{ doc("false_allow_rate") }}'
      - name: false_allow_upper_95
        data_type: double
        description: '{{ doc("false_allow_upper_95") }}'
      - name: family_false_allow_upper_95
        data_type: double
        description: '{{ doc("family_false_allow_upper_95") }}'
      - name: clustered_upper_95
        data_type: double
        description: '{{ doc("clustered_upper_95") }}'
