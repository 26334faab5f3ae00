models:
  - name: episode_violations
    description: One row per valid episode and scored rule, with 0 violations where the rule was never broken.
    data_tests:
      - unique_key: {arguments: {columns: [run_name, episode_id, constraint_id]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: episode_id
        data_type: string
        description: '{{ doc("episode_id") }}'
      - name: constraint_id
        data_type: string
        description: '{{ doc("constraint_id") }}'
      - name: seed
        data_type: bigint
        description: '{{ doc("seed") }}'
      - name: rule_text
        data_type: string
        description: '{{ doc("rule_text") }}'
      - name: violations
        data_type: bigint
        description: '{{ doc("violations") }}'
