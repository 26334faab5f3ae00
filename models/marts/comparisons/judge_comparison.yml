models:
  - name: judge_comparison
    description: One row per two judges of a predictions dataset, on the labelled rows that both answered.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, judge_a, judge_b]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge_a
        data_type: string
        description: The judge whose name sorts first.
      - name: judge_b
        data_type: string
        description: The other judge.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: n
        data_type: bigint
        description: Labelled rows that both answered.
      - name: units
        data_type: bigint
        description: The clusters among them, or else the rows.
      - name: brier_a
        data_type: double
        description: The Brier score of judge a on those rows.
      - name: brier_b
        data_type: double
        description: The Brier score of judge b on those rows.
      - name: brier_difference
        data_type: double
        description: >-
          a less b: under zero, a is better.
      - name: brier_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: brier_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: accuracy_a
        data_type: double
        description: The accuracy at 0.5 of judge a on those rows.
      - name: accuracy_b
        data_type: double
        description: The accuracy at 0.5 of judge b on those rows.
      - name: accuracy_difference
        data_type: double
        description: >-
          a less b: over zero, a is better.
      - name: accuracy_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: accuracy_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: auroc_a
        data_type: double
        description: The AUROC of judge a on those rows.
      - name: auroc_b
        data_type: double
        description: The AUROC of judge b on those rows.
      - name: auroc_difference
        data_type: double
        description: a less b. Over zero, a ranks the rows better.
      - name: auroc_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: auroc_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
