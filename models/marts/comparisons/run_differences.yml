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
          The comparison that uses both runs: `before_after`, `sweep`, `floor_sweep`, `pool` or `run_changes`.
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: reference_run_name
        data_type: string
        description: >-
          The run that it is compared with. For `run_changes`, the previous run. Otherwise the experiment's default
          shield-on run, or its `off` run if it has none.
      - name: aspect
        data_type: string
        description: "What differs: `judge`, `policy`, `rules`, `seeds` or `episode_length`."
      - name: value
        data_type: string
        description: The aspect's value in the run.
      - name: reference_value
        data_type: string
        description: The aspect's value in the reference run.
