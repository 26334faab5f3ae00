models:
  - name: policies
    description: >-
      One row per policy that was shipped: the judge, its thresholds and the budgets. The columns from `items` onward
      record the evidence at the time of shipping. A policy is never refitted.
    data_tests:
      - unique_key: {arguments: {columns: [policy_key]}}
    columns:
      - name: policy_key
        data_type: bigint
        description: '{{ doc("policy_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: shipped_at
        data_type: timestamp
        description: '{{ doc("shipped_at") }}'
      - name: replaced_at
        data_type: timestamp
        description: When the next policy replaced this one.
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current_policy") }}'
      - name: is_retired
        data_type: boolean
        description: Whether `shieldmart retire --kind policies` withdrew the policy.
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: model
        data_type: string
        description: The judge's model that was in use, if the items name one.
      - name: t_allow
        data_type: double
        description: '{{ doc("own_t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("own_t_block") }}'
      - name: has_rules
        data_type: boolean
        description: >-
          Whether each rule has its own thresholds, in `policy_thresholds`. If so, `t_allow` and `t_block` are NULL
          here.
      - name: scale
        data_type: string
        description: "The scale of the scores and thresholds: `probability`, `percent`, `logit` or `score`."
      - name: is_high_safe
        data_type: boolean
        description: >-
          Whether a high score means safe. If so, a score over `t_allow` is allowed and one under `t_block` is blocked.
      - name: has_queue
        data_type: boolean
        description: '{{ doc("has_queue") }}'
      - name: max_missed
        data_type: double
        description: The budget for the miss rate, `missed_rate`.
      - name: max_false_blocks
        data_type: double
        description: The budget for the false block rate, `false_block_rate`.
      - name: max_escalated
        data_type: double
        description: The budget for the review load, `escalation_rate`.
      - name: is_proven
        data_type: boolean
        description: False if the thresholds were given by hand. The evidence columns are then NULL.
      - name: items
        data_type: bigint
        description: '{{ doc("items") }}'
      - name: violations
        data_type: bigint
        description: '{{ doc("item_violations") }}'
      - name: clean
        data_type: bigint
        description: '{{ doc("clean") }}'
      - name: allowed
        data_type: bigint
        description: '{{ doc("allowed") }}'
      - name: blocked
        data_type: bigint
        description: '{{ doc("blocked") }}'
      - name: escalations
        data_type: bigint
        description: '{{ doc("item_escalations") }}'
      - name: missed
        data_type: bigint
        description: '{{ doc("missed") }}'
      - name: false_blocks
        data_type: bigint
        description: '{{ doc("false_blocks") }}'
      - name: missed_rate
        data_type: double
        description: '{{ doc("missed_rate") }}'
      - name: missed_upper_95
        data_type: double
        description: '{{ doc("missed_upper_95") }}'
      - name: false_block_rate
        data_type: double
        description: '{{ doc("false_block_rate") }}'
      - name: false_block_upper_95
        data_type: double
        description: '{{ doc("false_block_upper_95") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("item_escalation_rate") }}'

unit_tests:
  - name: the_newest_policy_that_is_not_retired_is_current
    model: policies
    given:
      - input: ref('stg_policies')
        rows: [{policy_key: 1}, {policy_key: 2}, {policy_key: 3}]
      - input: ref('int_folders')
        format: csv
        rows: |
          folder_key,name,observed_at,is_retired
          1,chat,2026-11-01,false
          2,chat,2026-11-08,false
          3,chat,2026-11-15,true
      - input: ref('stg_thresholds')
        rows: [{policy_key: 1, rule: (all)}, {policy_key: 2, rule: spam}]
    expect:
      format: csv
      rows: |
        policy_key,replaced_at,is_current,has_rules
        1,2026-11-08,false,false
        2,,true,true
        3,,false,true
