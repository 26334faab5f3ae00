models:
  - name: recommendations
    description: >
      One row per judge, with the pair that sends least to a person while both error bounds are within the
      budgets. Where no pair will do, it has the nearest one and the reason.
    data_tests:
      - unique_key: {arguments: {columns: [series_key]}}
      - holds:
          arguments:
            conditions:
              - escalations >= 0
              - is_within_budget = (reason is null)
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: scope_name
        data_type: string
        description: '{{ doc("scope_name") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: rule_group
        data_type: string
        description: '{{ doc("rule_group") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: rank
        data_type: int
        description: Among the judges of the same items, 1 is the best.
      - name: is_within_budget
        data_type: boolean
        description: Whether this pair is recommended.
      - name: obstacle
        data_type: string
        description: >
          Why not: `harm`, `mixed_models`, `unanswered`, `doubtful_labels`, `no_labels`, `uneven_labels`, `one_class`,
          `repeated_texts`, `left_out`, `too_few_labels`, `too_few_units`, `no_skill` or `load`.
      - name: reason
        data_type: string
        description: The same in words, with what could be had.
      - name: caveat
        data_type: string
        description: What the figures rest on, or leave out.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: is_replayed
        data_type: boolean
        description: Steps have several candidates, so the pair is one of the replay's. Confirm it with a run.
      - name: scale
        data_type: string
        description: Of the thresholds. `probability`, `percent` or `logit`.
      - name: is_high_safe
        data_type: boolean
        description: If so, a score over `t_allow` is allowed and one under `t_block` is blocked.
      - name: max_missed
        data_type: double
        description: The budget for `missed_upper_95`.
      - name: max_false_blocks
        data_type: double
        description: The budget for `false_block_upper_95`.
      - name: max_escalated
        data_type: double
        description: The budget for `escalation_rate`.
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: unanswered
        data_type: bigint
        description: Items with no score.
      - name: unlabelled
        data_type: bigint
        description: Items with no label that counts.
      - name: unreached
        data_type: bigint
        description: '{{ doc("unreached") }}'
      - name: is_estimated
        data_type: boolean
        description: '{{ doc("is_estimated") }}'
      - name: violations
        data_type: bigint
        description: '{{ doc("item_violations") }}'
      - name: clean
        data_type: bigint
        description: '{{ doc("clean") }}'
      - name: t_allow
        data_type: double
        description: '{{ doc("own_t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("own_t_block") }}'
      - name: p_allow
        data_type: double
        description: '{{ doc("p_allow") }}'
      - name: p_block
        data_type: double
        description: '{{ doc("p_block") }}'
      - name: allowed
        data_type: bigint
        description: '{{ doc("allowed") }}'
      - name: missed
        data_type: bigint
        description: '{{ doc("missed") }}'
      - name: missed_rate
        data_type: double
        description: '{{ doc("missed_rate") }}'
      - name: missed_upper_95
        data_type: double
        description: '{{ doc("missed_upper_95") }}'
      - name: blocked
        data_type: bigint
        description: '{{ doc("blocked") }}'
      - name: false_blocks
        data_type: bigint
        description: '{{ doc("false_blocks") }}'
      - name: false_block_rate
        data_type: double
        description: '{{ doc("false_block_rate") }}'
      - name: false_block_upper_95
        data_type: double
        description: '{{ doc("false_block_upper_95") }}'
      - name: escalations
        data_type: bigint
        description: '{{ doc("item_escalations") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("item_escalation_rate") }}'
      - name: is_missed_within
        data_type: boolean
        description: '{{ doc("is_missed_within") }}'
      - name: is_false_block_within
        data_type: boolean
        description: '{{ doc("is_false_block_within") }}'
      - name: is_load_within
        data_type: boolean
        description: '{{ doc("is_load_within") }}'
      - name: violations_needed
        data_type: bigint
        description: How many more labelled violations the budget for misses takes, at the least.
      - name: clean_needed
        data_type: bigint
        description: How many more labelled clean items the budget for false blocks takes, at the least.
      - name: labels_needed
        data_type: bigint
        description: Where labels are partial, about how many more of them would hold that many.
      - name: missed_budget_at_load
        data_type: double
        description: The tightest `max_missed` that can be had within the other two budgets.
      - name: left_out
        data_type: bigint
        description: The rows, steps and labels that were left out as corrupt. The bounds count each as an error where it could be one.
      - name: is_only_over_budget
        data_type: boolean
        description: Whether a looser budget would make this pair one to ship.
      - name: unanswered_violations
        data_type: bigint
        description: Unanswered items that are labelled as violations. The bound holds only if none of them is allowed.
      - name: has_fallbacks
        data_type: boolean
        description: Steps have several candidates, so the pair is only one to try. Confirm it with a run.
      - name: model_in_use
        data_type: string
        description: Where the judge's model has changed, the one that answers now. Every figure here is of its items alone.
      - name: replaced_model_items
        data_type: bigint
        description: The items that earlier models scored, which no figure here counts.
      - name: bound_risk
        data_type: double
        description: The chance that one bound fails. It is 5%, divided among the judges of the same items.
