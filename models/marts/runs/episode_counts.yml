models:
  - name: episode_counts
    description: >-
      One row per valid episode and each decision, operator answer or judge source that occurred in it. This includes
      custom values, which have no column in `episodes`.
    data_tests:
      - unique_key: {arguments: {columns: [run_name, episode_id, field, value]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: episode_id
        data_type: string
        description: '{{ doc("episode_id") }}'
      - name: field
        data_type: string
        description: >-
          `decision`, `operator_answer` or `judge_source`.
      - name: value
        data_type: string
        description: The value, as recorded.
      - name: steps
        data_type: bigint
        description: Steps with that value.
