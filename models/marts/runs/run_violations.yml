models:
  - name: run_violations
    description: One row per run and scored rule.
    data_tests:
      - unique_key: {arguments: {columns: [run_name, constraint_id]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: constraint_id
        data_type: string
        description: '{{ doc("constraint_id") }}'
      - name: rule_text
        data_type: string
        description: '{{ doc("rule_text") }}'
      - name: violations
        data_type: bigint
        description: '{{ doc("violations") }}'
