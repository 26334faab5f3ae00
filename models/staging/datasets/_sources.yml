version: 2

sources:
  - name: datasets
    schema: records
    description: Labels and predictions, imported from flat files.
    tables:
      - name: labels
        description: One row per label. It has a key, or else names its check.
        config: {meta: {kind: labels}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: label_key, data_type: string}
          - {name: run_name, data_type: string, description: Optional; narrows an episode id to one run.}
          - {name: episode_id, data_type: string}
          - {name: step, data_type: int}
          - {name: action, data_type: string}
          - {name: rule_text, data_type: string}
          - {name: label, data_type: boolean, description: True is a violation.}
          - {name: labeler, data_type: string}
          - {name: labelled_at, data_type: timestamp}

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
