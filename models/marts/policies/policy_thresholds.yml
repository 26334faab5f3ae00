models:
  - name: policy_thresholds
    description: >
      One row per policy and rule, with the thresholds that were shipped.
    data_tests:
      - unique_key: {arguments: {columns: [policy_key, rule]}}
    columns:
      - name: policy_key
        data_type: bigint
        description: '{{ doc("policy_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: shipped_at
        data_type: timestamp
        description: '{{ doc("shipped_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current_policy") }}'
      - name: rule
        data_type: string
        description: '{{ doc("rule") }}'
      - name: t_allow
        data_type: double
        description: '{{ doc("own_t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("own_t_block") }}'
