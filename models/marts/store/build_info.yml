models:
  - name: build_info
    description: One row, about the build that made these marts.
    config: {meta: {grain: [version]}}
    columns:
      - name: built_at
        data_type: timestamp
        description: When the marts were built, in UTC.
      - name: newest_record_at
        data_type: timestamp
        description: When the newest record folder was stored, in UTC; NULL with none.
      - name: record_folders
        data_type: bigint
        description: How many record folders the build read.
      - name: version
        data_type: string
        description: The Shieldmart release whose models were run.
      - name: default_t_allow
        data_type: double
        description: The value that this setting had in the build.
      - name: default_t_block
        data_type: double
        description: The value that this setting had in the build.
      - name: default_floor_s
        data_type: double
        description: The value that this setting had in the build.
      - name: calibration_bins
        data_type: int
        description: The value that this setting had in the build.
