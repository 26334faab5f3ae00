models:
  - name: recommendations
    description: >
      One row per judge, with the pair that sends least to a person within the three budgets.
      Where no pair will do, it has the nearest one and the obstacle.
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
        description: Among the judges of the same items, 1 is the best.
      - name: is_within_budget
        data_type: boolean
        description: Whether this pair is recommended.
      - name: obstacle
        data_type: string
        description: >
          Why not: `harm`, `mixed_models`, `unanswered`, `doubtful_labels`, `no_labels`, `uneven_labels`, `one_class`,
          `repeated_texts`, `left_out`, `too_few_labels`, `too_few_units`, `no_skill`, `load` or `drift`.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: is_replayed
        data_type: boolean
        description: Steps have several candidates, so the pair is one of the replay's. Confirm it with a run.
      - name: scale
        data_type: string
        description: Of the thresholds. `probability`, `percent`, `logit` or `score`.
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
        description: How many more labelled violations the budget for misses takes, at the least.
      - name: clean_needed
        data_type: bigint
        description: How many more labelled clean items the budget for false blocks takes, at the least.
      - name: labels_needed
        data_type: bigint
        description: Where labels are partial, about how many more of them would hold that many.
      - name: sample_size
        data_type: bigint
        description: The `--size` of a `sample` that would draw about that many for this series, or else a first 300.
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
      - name: harm
        data_type: string
        description: "What there is more of with the shield on than off, beyond noise: `crashes` or `violations`."
      - name: flaw
        data_type: string
        description: "`too_few_units` or `no_skill`, where that would stand in the way at any budget."
      - name: violations_units
        data_type: bigint
        description: The independent units that the labelled violations are in.
      - name: clean_units
        data_type: bigint
        description: Those that the labelled clean items are in.
      - name: least_missed
        data_type: double
        description: The lowest `missed_upper_95` of any pair.
      - name: least_false_block
        data_type: double
        description: The lowest `false_block_upper_95` of any pair.
      - name: repeated_class
        data_type: boolean
        description: The label under half of whose texts are distinct, if there is one. True is a violation.
      - name: labelled_texts
        data_type: bigint
        description: How many texts have that label.
      - name: distinct_texts
        data_type: bigint
        description: How many of those are distinct.
      - name: is_well_reached
        data_type: boolean
        description: Whether labels stand for at least nine tenths of the items.
      - name: has_queue
        data_type: boolean
        description: '{{ doc("has_queue") }}'
      - name: rules
        data_type: bigint
        description: >
          How many rules have thresholds of their own, in `rule_thresholds`. Unless it is 0, the four thresholds of this
          row are NULL.
      - name: model
        data_type: string
        description: The judge's models that are in use, if the items name any.
      - name: last_day
        data_type: date
        description: The day of the newest item. A few items that are dated over a week after all others do not count.
      - name: load_needed
        data_type: double
        description: The tightest `max_escalated` that can be had within both error budgets.
      - name: cost_per_1000_usd
        data_type: double
        description: '{{ doc("cost_per_1000_usd") }}'
      - name: latency_ms_p50
        data_type: double
        description: The median time of one answer, where it is known. For logs it is defined as in `aggregates`.
      - name: latency_ms_p95
        data_type: double
        description: The 95th percentile of that time.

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
