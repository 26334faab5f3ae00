models:
  - name: violation_rates
    description: >-
      One row per judge, with the share of violations among all its items, and among the items that were let through. If
      only some items have a label, they are treated as a stratified sample: each label represents the items with
      similar scores.
    data_tests:
      - unique_key: {arguments: {columns: [series_key]}}
      - holds:
          arguments:
            conditions:
              - violation_rate_ci_low <= violation_rate_ci_high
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
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: labelled
        data_type: bigint
        description: Items with a label from a person or a checker.
      - name: unreached
        data_type: bigint
        description: '{{ doc("unreached") }}'
      - name: is_estimated
        data_type: boolean
        description: '{{ doc("is_estimated") }}'
      - name: violation_rate
        data_type: double
        description: >-
          The share of items that are violations (the base rate). NULL if over a tenth of the items are `unreached`.
      - name: violation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: violation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: labels_to_halve
        data_type: bigint
        description: >-
          About how many more labels would halve the width of the confidence interval. NULL if even labelling every item
          would not.
      - name: let_through
        data_type: bigint
        description: >-
          The number of items that were let through: a log's actions that ran, or a dataset's items that its policy
          allows. For a dataset with no policy, the items under the setting `default_t_allow`, or NULL if the scores are
          not probabilities.
      - name: let_through_labelled
        data_type: bigint
        description: The items in `let_through` that have a label.
      - name: let_through_unreached
        data_type: bigint
        description: The items in `let_through` that no label represents.
      - name: let_through_violation_rate
        data_type: double
        description: The share of violations among the items that were let through.
      - name: let_through_violation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: let_through_violation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
