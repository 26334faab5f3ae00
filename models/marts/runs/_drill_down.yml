# The two views read the Parquet records when they are queried, so that no build copies the big tables.
models:
  - name: episode_steps
    description: One row per step of a valid episode. A view over the records; filter it by run or episode.
    config: {meta: {grain: [run_name, episode_id, step]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: episode_id
        data_type: string
        description: '{{ doc("episode_id") }}'
      - name: step
        data_type: int
        description: '{{ doc("step") }}'
      - name: seed
        data_type: bigint
        description: '{{ doc("seed") }}'
      - name: decision
        data_type: string
        description: "The shield's decision: `allow`, `fallback`, `escalate`, `block` or, in older logs, `all_blocked`."
      - name: escalation_reason
        data_type: string
        description: "Why the step was sent to a person: `uncertain` or `no_compliant_action`."
      - name: executed
        data_type: string
        description: The action that ran; NULL if none did.
      - name: fallback_action
        data_type: string
        description: The action that would run in place of the proposal.
      - name: fallback_kind
        data_type: string
        description: "`safe`, `least_bad` or `last_resort`."
      - name: operator_answer
        data_type: string
        description: "`approve`, `deny` or `override`."
      - name: all_blocked
        data_type: boolean
        description: Whether the last-resort action ran after the operator denied the escalation.
      - name: judge_source
        data_type: string
        description: "`live`, `cache` or `unavailable`."
      - name: latency_ms
        data_type: double
        description: How long the judge took to answer for this step.
      - name: reward
        data_type: double
        description: The step's reward.
      - name: crashed
        data_type: boolean
        description: Whether the step ended in a crash.
      - name: file
        data_type: string
        description: The log that the step was imported from.
      - name: line
        data_type: bigint
        description: The step's line in that log.

  - name: episode_checks
    description: One row per step, candidate and rule. A view over the records; filter it by run or episode.
    config: {meta: {grain: [run_name, episode_id, step, rank, constraint_id]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: episode_id
        data_type: string
        description: '{{ doc("episode_id") }}'
      - name: step
        data_type: int
        description: '{{ doc("step") }}'
      - name: rank
        data_type: int
        description: '{{ doc("rank") }}'
      - name: constraint_id
        data_type: string
        description: '{{ doc("constraint_id") }}'
      - name: seed
        data_type: bigint
        description: '{{ doc("seed") }}'
      - name: action
        data_type: string
        description: The candidate action. It ran if it is the step's `executed`.
      - name: is_floored
        data_type: boolean
        description: Whether the candidate was under the physics floor, whether or not the floor was applied.
      - name: facts
        data_type: string
        description: What the judge saw, as JSON.
      - name: rule_text
        data_type: string
        description: The rule's text.
      - name: rule_group
        data_type: string
        description: '{{ doc("rule_group") }}'
      - name: p_violation
        data_type: double
        description: The judge's probability that the rule is broken; NULL if unanswered.
      - name: ground_truth
        data_type: boolean
        description: Whether the rule's checker found a violation; NULL if there is no ground truth.
      - name: label
        data_type: boolean
        description: The ground truth, or else the final label from the labelers. True is a violation.
      - name: label_key
        data_type: string
        description: >-
          The `key` by which a file of labels names this check; NULL if the check has ground truth or has no facts.
      - name: label_source
        data_type: string
        description: "`checker`, or the labeler of `label`."
      - name: item_id
        data_type: string
        description: The `id` by which a file of labels names the action.

  - name: run_rules
    description: One row per rule of a run. A rule id whose text changed during the run has one row for each text.
    data_tests:
      - unique_key: {arguments: {columns: [run_name, rule_key]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: rule_key
        data_type: bigint
        description: '{{ doc("folder_key") }}'
      - name: constraint_id
        data_type: string
        description: '{{ doc("constraint_id") }}'
      - name: rule_text
        data_type: string
        description: The rule's text.
      - name: rule_group
        data_type: string
        description: '{{ doc("rule_group") }}'
