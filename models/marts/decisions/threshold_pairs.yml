models:
  - name: threshold_pairs
    description: >
      One row per judge and pair that `recommendations` chooses among: each t_allow with the best t_block, or every
      pair of the replay. Join the two on `series_key`.
    data_tests:
      - unique_key: {arguments: {columns: [series_key, t_allow, t_block]}}
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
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
      - name: is_best
        data_type: boolean
        description: Whether it escalates least within both error budgets, or else comes nearest to them.

unit_tests:
  - name: the_best_pair_escalates_least_within_both_bounds_and_never_crosses
    model: threshold_pairs
    overrides:
      vars: {max_missed: 0.1, max_false_blocks: 0.1, max_escalated: 0.5}
    given:
      - input: ref('int_item_series')
        format: csv
        rows: |
          series_key,items,violations,clean,is_baseline,is_replayed,has_doubtful_labels
          1,100,50,50,false,false,false
      - input: ref('threshold_curves')
        format: csv
        rows: |
          series_key,place,threshold,p_threshold,allowed,missed_upper_95,blocked,false_block_upper_95
          1,1,0.1,0.1,10,0.06,89,0.9
          1,2,0.3,0.3,30,0.1,69,0.5
          1,3,0.7,0.7,70,0.5,29,0.1
          1,4,0.9,0.9,90,0.9,9,0.06
      - input: ref('int_replayed_pairs')
        rows: []
    expect:
      format: csv
      rows: |
        t_allow,t_block,escalations,is_missed_within,is_load_within,is_best
        0.1,0.7,61,true,false,false
        0.3,0.7,41,true,true,true
        0.7,0.7,1,false,true,false
        0.9,0.9,1,false,true,false
