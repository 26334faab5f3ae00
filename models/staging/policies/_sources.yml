version: 2

sources:
  - name: shipped
    schema: shieldmart_records
    description: What `shieldmart ship` recorded. The manifest has the subject's name, and the time of shipping.
    tables:
      - name: policy
        description: >-
          One row per policy. The columns from `items` onward record the evidence at the time of shipping, and are NULL
          unless `is_proven`.
        config: {meta: {kind: policies, since: 3}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: scope, data_type: string, description: dataset or pooled.}
          - {name: judge, data_type: string}
          - {name: model, data_type: string, description: The judge's models that were in use.}
          - {name: scale, data_type: string}
          - {name: is_high_safe, data_type: boolean}
          - {name: has_queue, data_type: boolean}
          - {name: max_missed, data_type: double}
          - {name: max_false_blocks, data_type: double}
          - {name: max_escalated, data_type: double}
          - {name: is_proven, data_type: boolean}
          - {name: items, data_type: bigint}
          - {name: violations, data_type: bigint}
          - {name: clean, data_type: bigint}
          - {name: allowed, data_type: bigint}
          - {name: blocked, data_type: bigint}
          - {name: escalations, data_type: bigint}
          - {name: missed, data_type: bigint}
          - {name: false_blocks, data_type: bigint}
          - {name: missed_rate, data_type: double}
          - {name: missed_upper_95, data_type: double}
          - {name: false_block_rate, data_type: double}
          - {name: false_block_upper_95, data_type: double}
          - {name: escalation_rate, data_type: double}

      - name: thresholds
        description: One row per policy and rule, in the judge's own scale.
        config: {meta: {kind: policies, since: 3}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: rule, data_type: string}
          - {name: t_allow, data_type: double}
          - {name: t_block, data_type: double}
