models:
  - name: experiments
    description: One row per experiment that has a current run, with the runs that its report leads with.
    data_tests:
      - unique_key: {arguments: {columns: [experiment]}}
    columns:
      - name: experiment
        data_type: string
        description: '{{ doc("experiment") }}'
      - name: judges
        data_type: string
        description: The judge models of its current runs.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: off_run_name
        data_type: string
        description: The current run labelled `off`.
      - name: on_run_name
        data_type: string
        description: The current shield-on run at the default floor and pair, with no zone.
      - name: default_t_allow
        data_type: double
        description: The `t_allow` of the default pair.
      - name: default_t_block
        data_type: double
        description: The `t_block` of the default pair.
      - name: default_floor_s
        data_type: double
        description: The floor of the sweep and of the pool.
      - name: is_pair_inferred
        data_type: boolean
        description: Whether the pair of the settings was not run, so that the newest run's stands in.
      - name: is_floor_inferred
        data_type: boolean
        description: Whether the floor of the settings was not run, so that the newest run's stands in.
      - name: newest_run_at
        data_type: timestamp
        description: The stamp of its newest current run, in UTC.
      - name: is_newest
        data_type: boolean
        description: Whether no experiment has a newer run. The report shows this one by default.
