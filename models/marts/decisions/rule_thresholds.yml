models:
  - name: rule_thresholds
    description: >-
      One row per row of `recommendations` and rule, with that rule's thresholds. The thresholds are NULL if the judge
      has no threshold pair.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, rule]}}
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
      - name: rule
        data_type: string
        description: '{{ doc("rule") }}'
      - name: t_allow
        data_type: double
        description: '{{ doc("own_t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("own_t_block") }}'
