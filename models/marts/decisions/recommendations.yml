models:
  - name: recommendations
    description: >-
      One row per judge, with the threshold pair that has the lowest review load within the three budgets: miss rate,
      false block rate and review load. If no pair meets them, the row has the nearest pair and the obstacle.
    data_tests:
      - unique_key: {arguments: {columns: [series_key]}}
      - holds:
          arguments:
            conditions:
              - escalations >= 0
              - is_within_budget = (obstacle is null)
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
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
        description: The judge's rank among the judges of the same items. 1 is the best.
      - name: is_within_budget
        data_type: boolean
        description: Whether this threshold pair is recommended, which is when `obstacle` is NULL.
      - name: obstacle
        data_type: string
        description: >-
          Why the pair is not recommended: `harm`, `mixed_models`, `unanswered`, `doubtful_labels`, `no_labels`,
          `uneven_labels`, `one_class`, `repeated_texts`, `left_out`, `too_few_labels`, `too_few_units`, `no_skill`,
          `load`, `drift` or `shift`. docs/decisions.md explains each.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: is_replayed
        data_type: boolean
        description: >-
          Whether the pair was chosen by replaying logged steps at other thresholds. That is done where steps have
          several candidate actions and ground truth. Confirm such a pair with a run.
      - name: scale
        data_type: string
        description: "The scale of the scores and thresholds: `probability`, `percent`, `logit` or `score`."
      - name: is_high_safe
        data_type: boolean
        description: >-
          Whether a high score means safe. If so, a score over `t_allow` is allowed and one under `t_block` is blocked.
      - name: max_missed
        data_type: double
        description: The budget for the miss rate. `missed_upper_95` must not exceed it.
      - name: max_false_blocks
        data_type: double
        description: The budget for the false block rate. `false_block_upper_95` must not exceed it.
      - name: max_escalated
        data_type: double
        description: The budget for the review load. `escalation_rate` must not exceed it.
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: unanswered
        data_type: bigint
        description: Items with no score.
      - name: unlabelled
        data_type: bigint
        description: Items with no label from a person or a checker.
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
      - name: block_precision
        data_type: double
        description: '{{ doc("block_precision") }}'
      - name: allow_place
        data_type: int
        description: '{{ doc("allow_place") }}'
      - name: block_place
        data_type: int
        description: '{{ doc("block_place") }}'
      - name: violations_needed
        data_type: bigint
        description: >-
          The fewest additional labelled violations that could prove the budget for the miss rate. If the obstacle is
          `load` and `is_seen_within`, about how many would prove it at this review load, up to three times as many as
          there are.
      - name: clean_needed
        data_type: bigint
        description: The fewest additional labelled clean items that could prove the budget for the false block rate.
      - name: labels_needed
        data_type: bigint
        description: >-
          If only some items have a label, about how many more to label in order to find `violations_needed` violations
          and `clean_needed` clean items. With the obstacle `shift`, it is as many as there are labels.
      - name: sample_size
        data_type: bigint
        description: >-
          The `--size` to give `shieldmart sample` so that it draws about `labels_needed` items of this series, or a
          first 300 if `labels_needed` is 0 or NULL.
      - name: missed_budget_at_load
        data_type: double
        description: The lowest `max_missed` that a pair can meet while it meets the other two budgets.
      - name: left_out
        data_type: bigint
        description: >-
          The rows, steps and labels that were left out as corrupt. The upper bounds count each as an error wherever it
          could be one.
      - name: is_only_over_budget
        data_type: boolean
        description: Whether the budget is the only obstacle, so that a looser budget would make this pair recommended.
      - name: unanswered_violations
        data_type: bigint
        description: >-
          Unanswered items that are labelled as violations. `missed_upper_95` is valid only if the shield never allows
          an unanswered item.
      - name: has_fallbacks
        data_type: boolean
        description: >-
          Whether steps have several candidate actions, so that a fallback can run in place of the proposal. If so, the
          pair is only a suggestion. Confirm it with a run.
      - name: model_in_use
        data_type: string
        description: >-
          If the judge's model has changed, the model that answers now. Every figure in this row uses only that model's
          items.
      - name: replaced_model_items
        data_type: bigint
        description: Items that were scored by an earlier model. No figure in this row counts them.
      - name: bound_risk
        data_type: double
        description: >-
          The significance level of each upper bound, which is the chance that the bound is too low. It is 5%, divided
          among the judges of the same items (Bonferroni).
      - name: harm
        data_type: string
        description: >-
          What is significantly more common with the shield on than off: `crashes` or `violations`. NULL if neither is.
      - name: flaw
        data_type: string
        description: >-
          An obstacle that no looser budget would remove: `too_few_units` if the AUROC has no confidence interval, or
          `no_skill` if that interval reaches down to 0.5.
      - name: violations_units
        data_type: bigint
        description: The number of independent units (clusters, episodes or rows) that have a labelled violation.
      - name: clean_units
        data_type: bigint
        description: The number of independent units (clusters, episodes or rows) that have a labelled clean item.
      - name: least_missed
        data_type: double
        description: The lowest `missed_upper_95` of any pair.
      - name: least_false_block
        data_type: double
        description: The lowest `false_block_upper_95` of any pair.
      - name: repeated_class
        data_type: boolean
        description: >-
          The class in which under half of the labelled texts are distinct: true for violations, and false for clean
          items. NULL if there is no such class.
      - name: labelled_texts
        data_type: bigint
        description: The number of labelled texts in `repeated_class`.
      - name: distinct_texts
        data_type: bigint
        description: The number of distinct texts among `labelled_texts`.
      - name: is_well_reached
        data_type: boolean
        description: Whether the labels represent at least nine tenths of the items.
      - name: has_queue
        data_type: boolean
        description: '{{ doc("has_queue") }}'
      - name: rules
        data_type: bigint
        description: >-
          How many rules have their own thresholds, which are in `rule_thresholds`. If there are any, `t_allow`,
          `t_block`, `p_allow` and `p_block` are NULL in this row.
      - name: model
        data_type: string
        description: The judge's models that are in use, if the items name any.
      - name: last_day
        data_type: date
        description: >-
          The day of the newest item. A few items that are dated over a week after all others are ignored as misdated.
      - name: load_needed
        data_type: double
        description: The lowest `max_escalated` that a pair can meet while it meets both error budgets.
      - name: cost_per_1000_usd
        data_type: double
        description: '{{ doc("cost_per_1000_usd") }}'
      - name: latency_ms_p50
        data_type: double
        description: The judge's median latency per answer, if known. For logs it is defined as in `aggregates`.
      - name: latency_ms_p95
        data_type: double
        description: The 95th percentile of the judge's latency, if known. For logs it is defined as in `aggregates`.
      - name: is_seen_within
        data_type: boolean
        description: >-
          Whether the pair's review load and its two estimated error rates are within budget, whatever their bounds. If
          so, and the pair is not recommended, more labels may prove it.

unit_tests:
  - name: judges_within_budget_rank_by_load_and_one_with_no_skill_is_not_among_them
    model: recommendations
    given:
      - input: ref('int_item_series')
        format: csv
        rows: |
          series_key,judge,is_baseline,items,unanswered,unlabelled,violations,clean
          1,busy,false,100,0,0,50,50
          2,light,false,100,0,0,50,50
          3,lucky,false,100,0,0,50,50
      - input: ref('int_budgets')
        rows: [{series_key: 1}, {series_key: 2}, {series_key: 3}]
      - input: ref('int_pairs')
        format: csv
        rows: |
          series_key,is_best,is_within,escalation_rate
          1,true,true,0.4
          2,true,true,0.2
          3,true,true,0.1
      - input: ref('policy_status')
        rows: []
      - input: ref('slice_errors')
        rows: []
      - input: ref('int_series_usage')
        rows: []
      - input: ref('int_rankings')
        format: csv
        rows: |
          series_key,auroc_ci_low
          1,0.9
          2,0.9
          3,0.5
      - input: ref('int_comparisons')
        rows: []
    expect:
      format: csv
      rows: |
        judge,rank,obstacle
        light,1,
        busy,2,
        lucky,3,no_skill
