models:
  - name: run_differences
    description: >-
      One row per way in which a run differs from one that it is compared or pooled with. It is empty when every
      comparison is like for like.
    data_tests:
      - unique_key: {arguments: {columns: [comparison, run_name, aspect]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: comparison
        data_type: string
        description: >-
          Where the two meet: `before_after`, `sweep`, `floor_sweep`, `pool` or `run_changes`.
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: reference_run_name
        data_type: string
        description: The experiment's default shield-on run; for `run_changes`, the previous run.
      - name: aspect
        data_type: string
        description: >-
          `judge`, `policy`, `rules`, `seeds` or `episode_length`.
      - name: value
        data_type: string
        description: The aspect in the run.
      - name: reference_value
        data_type: string
        description: The aspect in the reference run.
