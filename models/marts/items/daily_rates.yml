models:
  - name: daily_rates
    description: One row per judge and UTC day on which it had items. Items with no time are not counted.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, day]}}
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
        description: Always `(all)`.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: day
        data_type: date
        description: The UTC day, from `--time`, from a step's `ts`, or else from a date in the log's file name.
      - name: model
        data_type: string
        description: The judge's model. Several are joined by a plus.
      - name: is_model_changed
        data_type: boolean
        description: Whether the model differs from that of the previous day on which a model answered.
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: unanswered
        data_type: bigint
        description: Items with no score.
      - name: unanswered_rate
        data_type: double
        description: The share of the day's items that have no score.
      - name: t_allow
        data_type: double
        description: >-
          The day's allow threshold as a probability: the policy's, or else the one logged with the steps, or else the
          setting `default_t_allow`. NULL if the day had several.
      - name: flagged
        data_type: bigint
        description: >-
          Answered items that the policy does not allow. With no policy, the items whose probability is at or over
          `t_allow`.
      - name: flagged_rate
        data_type: double
        description: The share of the answered items that are flagged.
      - name: labelled
        data_type: bigint
        description: Items with a label from a person or a checker.
      - name: violation_rate
        data_type: double
        description: >-
          The share of items that are violations, estimated as in `violation_rates` from this day's labels alone. NULL
          if the day has too few labels.
      - name: violation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: violation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: is_shifted
        data_type: boolean
        description: >-
          Whether this day, or the three days that end with it, differ from the previous 14 days by more than chance.
          NULL if there is too little data to compare.
      - name: shifted
        data_type: string
        description: >-
          Which signals shifted: `flagged` for the flagged rate, `unanswered` for the unanswered rate, or `score` for
          the typical score.
