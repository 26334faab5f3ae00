version: 2

sources:
  - name: datasets
    schema: records
    description: Imported from flat files.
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

      - name: reviews
        description: One row per request and role. Only the gate fills the columns after elapsed_ms.
        config: {meta: {kind: reviews}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: role, data_type: string, description: "gate, reference or label."}
          - {name: request_id, data_type: string}
          - {name: decision, data_type: string, description: "The proposal, the decision or the label."}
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
        description: One row per choice or hazard in a gate's saved vector.
        config: {meta: {kind: reviews}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint, description: "The line of the gate's file."}
          - {name: is_hazard, data_type: boolean}
          - {name: name, data_type: string, description: "The question or the hazard."}
          - {name: choice, data_type: string}
          - {name: probability, data_type: double, description: "Of the choice made, or of the hazard."}
          - {name: confidence, data_type: double}

      - name: ratings
        description: One row per input row and rater.
        config: {meta: {kind: ratings}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint, description: "Identifies the item and criterion."}
          - {name: item, data_type: string}
          - {name: criterion, data_type: string}
          - {name: rater, data_type: string}
          - {name: grade, data_type: string, description: "In lower case. NULL is not graded."}

      - name: suite_run
        description: One row per run of a suite.
        config: {meta: {kind: cases}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: commit_id, data_type: string}
          - {name: dataset_hash, data_type: string}
          - {name: model, data_type: string}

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
