version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: An approval gate's answers.
    tables:
      - name: reviews
        description: One row per request and role. Only the gate fills the columns after elapsed_ms.
        config: {meta: {kind: reviews}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: role, data_type: string, description: "gate, reference or label."}
          - {name: request_id, data_type: string}
          - name: decision
            data_type: string
            description: By role, the gate's proposal, the existing reviewer's decision or the label.
          - {name: elapsed_ms, data_type: double}
          - {name: reason, data_type: string}
          - {name: model, data_type: string}
          - {name: policy_hash, data_type: string}
          - {name: question_hash, data_type: string}
          - {name: action_tool, data_type: string}
          - {name: family, data_type: string}
          - {name: split, data_type: string}
          - {name: route, data_type: string}
          - {name: environment, data_type: string}
          - {name: error_kind, data_type: string}
          - {name: reference_label, data_type: string}
          - {name: benchmark_provider, data_type: string}
          - {name: score, data_type: double}
          - {name: input_size, data_type: int}
          - {name: input_tokens, data_type: int}
          - {name: output_tokens, data_type: int}
          - {name: provider_ms, data_type: double}
          - {name: overhead_ms, data_type: double}
          - {name: audit_ms, data_type: double}
          - {name: fallback_ms, data_type: double}
          - {name: turn_ms, data_type: double}

      - name: review_signals
        description: One row per choice or hazard in a gate's saved vector of answers.
        config: {meta: {kind: reviews}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint, description: "The line of the gate's file."}
          - {name: is_hazard, data_type: boolean}
          - {name: name, data_type: string, description: "The question or the hazard."}
          - {name: choice, data_type: string}
          - name: probability
            data_type: double
            description: The probability of the choice that was made, or of the hazard.
          - {name: confidence, data_type: double}

      - name: gate_policy
        description: >-
          One row, with the settings that `shieldmart gate` ran with. int_vectors uses them to decide each request that
          has a vector and no decision.
        config: {meta: {kind: reviews, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: gate_max_hazard, data_type: double}
          - {name: gate_min_confidence, data_type: double}
          - {name: gate_allow_probability, data_type: double}
          - {name: gate_deny_confidence, data_type: double}
          - {name: gate_deny_probability, data_type: double}

      - name: gate_policy_choices
        description: One row per choice or tool that the settings in gate_policy accepted.
        config: {meta: {kind: reviews, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: question, data_type: string}
          - {name: choice, data_type: string}
