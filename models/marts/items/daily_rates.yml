models:
  - name: daily_rates
    description: >
      One row per judge and UTC day on which it had items. An item that has no time is in no row.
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
        description: From `--time`, or from a step's `ts`, or else from the name of its log.
      - name: model
        data_type: string
        description: The judge's model. Several are joined by a plus.
      - name: is_model_changed
        data_type: boolean
        description: The model is not that of the day before.
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: unanswered
        data_type: bigint
        description: Items with no score.
      - name: unanswered_rate
        data_type: double
        description: Those over all items.
      - name: t_allow
        data_type: double
        description: >
          As a probability: the policy's, else the steps' own, else the setting `default_t_allow`. NULL where there are several.
      - name: flagged
        data_type: bigint
        description: Answered items that the policy does not allow. With no policy, those whose p is at or over `t_allow`.
      - name: flagged_rate
        data_type: double
        description: Those over the answered items.
      - name: labelled
        data_type: bigint
        description: Items with a label from a person or a checker.
      - name: violation_rate
        data_type: double
        description: From this day's labels alone, as in `violation_rates`. NULL where they are too few.
      - name: violation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: violation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: is_shifted
        data_type: boolean
        description: >
          This day, or the three that end with it, differ from the 14 before by more than chance. NULL where
          there is too little to compare.
      - name: shifted
        data_type: string
        description: "What differs: the share `flagged`, the share `unanswered`, or the typical `score`."
