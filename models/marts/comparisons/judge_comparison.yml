models:
  - name: judge_comparison
    description: One row per pair of judges of a predictions dataset, compared on the labelled rows that both answered.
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
        description: Labelled rows that both judges answered. Every metric here is computed from these rows.
      - name: units
        data_type: bigint
        description: "The independent units among those rows: the clusters, or else the rows themselves."
      - name: brier_a
        data_type: double
        description: The Brier score of `judge_a`.
      - name: brier_b
        data_type: double
        description: The Brier score of `judge_b`.
      - name: brier_difference
        data_type: double
        description: "`brier_a` minus `brier_b`. A negative value means that `judge_a` is better."
      - name: brier_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: brier_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: accuracy_a
        data_type: double
        description: The accuracy of `judge_a` at a threshold of 0.5.
      - name: accuracy_b
        data_type: double
        description: The accuracy of `judge_b` at a threshold of 0.5.
      - name: accuracy_difference
        data_type: double
        description: "`accuracy_a` minus `accuracy_b`. A positive value means that `judge_a` is better."
      - name: accuracy_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: accuracy_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: auroc_a
        data_type: double
        description: The AUROC of `judge_a`.
      - name: auroc_b
        data_type: double
        description: The AUROC of `judge_b`.
      - name: auroc_difference
        data_type: double
        description: "`auroc_a` minus `auroc_b`. A positive value means that `judge_a` ranks the rows better."
      - name: auroc_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: auroc_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
