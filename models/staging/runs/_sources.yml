version: 2

sources:
  - name: runs
    schema: shieldmart_records
    description: Runs of episodes, simulated here or imported from step logs.
    tables:
      - name: run
        description: One row per run.
        config: {meta: {kind: runs}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: experiment, data_type: string, description: "As the user named it, else NULL."}
          - {name: label, data_type: string}
          - {name: shield_on, data_type: boolean}
          - {name: t_allow, data_type: double}
          - {name: t_block, data_type: double}
          - {name: floor_s, data_type: double}
          - {name: zone_at_step, data_type: int}
          - {name: jev_mode, data_type: string}
          - {name: model, data_type: string, description: The judge's model id.}
          - {name: is_simulated, data_type: boolean, description: The judge is a simulation.}
          - {name: policy, data_type: string}
          - {name: simulator, data_type: string}
          - {name: max_steps, data_type: int}
          - {name: created, data_type: timestamp, description: "As metrics.json gave it, else NULL."}
          - {name: wall_seconds, data_type: double}
          - {name: judge_spec, data_type: string, description: The value of --judge., config: {meta: {since: 2}}}

      - name: rules
        description: One row per rule of a run. A rule id whose text or checker changes during the run has several rows.
        config: {meta: {kind: runs}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: rule_key, data_type: bigint, description: Unique in the run.}
          - {name: constraint_id, data_type: string}
          - {name: rule_text, data_type: string}
          - {name: checker, data_type: string, description: "The code that gives the rule's ground truth, or NULL."}

      - name: steps
        description: One row per step.
        config: {meta: {kind: runs}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: episode_key, data_type: bigint, description: Unique in the store.}
          - {name: episode_id, data_type: string, description: Unique in the run.}
          - {name: seed, data_type: bigint}
          - {name: step, data_type: int}
          - {name: file, data_type: string, description: The log that the step was imported from.}
          - {name: line, data_type: bigint}
          - {name: shield_on, data_type: boolean}
          - {name: t_allow, data_type: double}
          - {name: t_block, data_type: double}
          - {name: decision, data_type: string}
          - {name: escalation_reason, data_type: string}
          - {name: executed, data_type: string, description: The action that ran; NULL if none did.}
          - {name: all_blocked, data_type: boolean}
          - {name: fallback_action, data_type: string}
          - {name: fallback_kind, data_type: string}
          - {name: operator, data_type: string}
          - {name: operator_answer, data_type: string}
          - {name: floor_applied, data_type: boolean}
          - {name: judge_model, data_type: string}
          - {name: judge_source, data_type: string}
          - {name: latency_ms, data_type: double}
          - {name: input_tokens, data_type: int}
          - {name: output_tokens, data_type: int}
          - name: cached_input_tokens
            data_type: int
            description: The part of `input_tokens` that the judge's server had in its cache.
            config: {meta: {since: 3}}
          - {name: cost_usd, data_type: double, description: "If NULL, the warehouse computes it from the tokens."}
          - {name: reward, data_type: double}
          - {name: crashed, data_type: boolean}
          - {name: speed_mps, data_type: double, description: The speed of the agent's own vehicle after the step.}
          - {name: ts, data_type: timestamp, description: In UTC., config: {meta: {since: 2}}}

      - name: candidates
        description: One row per candidate action of a step.
        config: {meta: {kind: runs}}
        columns:
          - {name: episode_key, data_type: bigint}
          - {name: step, data_type: int}
          - {name: rank, data_type: int, description: 0 is the policy's first choice.}
          - {name: action, data_type: string}
          - {name: q, data_type: double, description: The policy's score.}
          - {name: is_floored, data_type: boolean, description: "Whether it is under the floor, applied or not."}
          - {name: facts, data_type: string, description: "What the judge saw, as JSON."}

      - name: checks
        description: One row per candidate and rule in force.
        config: {meta: {kind: runs}}
        columns:
          - {name: episode_key, data_type: bigint}
          - {name: step, data_type: int}
          - {name: rank, data_type: int}
          - {name: rule_key, data_type: bigint}
          - {name: p_violation, data_type: double, description: NULL is unanswered.}
          - {name: ground_truth, data_type: boolean, description: True is a violation.}
          - {name: label_key, data_type: string, description: Set only where there is no ground truth.}
