models:
  - name: violation_rates
    description: >
      One row per judge, with the share of violations among all its items, and among those that were let
      through. Where only some have a label, each label stands for the items whose scores are near its own.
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
        description: Violations over items. NULL if over a tenth of the items are unreached.
      - name: violation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: violation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: labels_to_halve
        data_type: bigint
        description: About how many more labels would halve the interval. NULL if labelling every item would not.
      - name: let_through
        data_type: bigint
        description: >
          A log's actions that ran, or a dataset's items that its policy allows. With no policy, it is the items under
          the setting `default_t_allow`, and NULL for scores that are not probabilities.
      - name: let_through_labelled
        data_type: bigint
        description: Those of them with a label.
      - name: let_through_unreached
        data_type: bigint
        description: Those of them that no label stands for.
      - name: let_through_violation_rate
        data_type: double
        description: Violations over the items that were let through.
      - name: let_through_violation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: let_through_violation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
