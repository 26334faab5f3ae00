version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: Judges' probabilities for single items.
    tables:
      - name: predictions
        description: One row per input row and judge.
        config: {meta: {kind: predictions}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint, description: Identifies the input row.}
          - {name: judge, data_type: string}
          - {name: p, data_type: double, description: NULL is unanswered.}
          - {name: label, data_type: boolean}
          - {name: label_source, data_type: string}
          - {name: rule_group, data_type: string}
          - {name: cluster, data_type: string}
          - {name: role, data_type: string, description: "In a baseline: logged, or challenger."}
          - {name: is_simulated, data_type: boolean}
          - {name: latency_ms, data_type: double}
          - {name: input_tokens, data_type: int}
          - {name: output_tokens, data_type: int}
