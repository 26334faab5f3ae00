version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: Runs of golden sets.
    tables:
      - name: suite_run
        description: One row per run of a suite.
        config: {meta: {kind: cases}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: commit_id, data_type: string}
          - {name: dataset_hash, data_type: string}
          - {name: model, data_type: string}
          - name: harness
            data_type: string
            description: junit or inspect, if the cases came from that tool's log. NULL for a table of cases.
            config: {meta: {since: 2}}

      - name: cases
        description: One row per case.
        config: {meta: {kind: cases}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: case_id, data_type: string}
          - {name: type, data_type: string}
          - {name: mode, data_type: string}
          - {name: status, data_type: string}
          - {name: elapsed_ms, data_type: double}
          - {name: max_ms, data_type: double}
          - {name: cost_usd, data_type: double}
          - {name: question, data_type: string}
          - {name: expectation, data_type: string}
