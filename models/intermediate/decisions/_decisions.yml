models:
  - name: int_left_out_items
    description: >-
      One row per series, day and score (where those are known), counting the rows, steps and labels that were left out
      as corrupt.
    config: {meta: {grain: [series_key, last_day, risk]}}
  - name: int_repeated_texts
    description: One row per series in which under half of the labelled texts of a class are distinct.
    config: {meta: {grain: [series_key]}}
  - name: int_item_series
    description: One row per series that has items, with their totals and the facts that could prevent a recommendation.
    config: {meta: {grain: [series_key]}}
  - name: int_score_curve
    description: >-
      One row per series and labelled score, with its sums and their running totals. If there are many labels, scores
      are grouped by grid cell. Ranking and recalibration read this.
    config: {meta: {grain: [series_key, ranked_at]}}
  - name: int_rule_ranks
    description: One row per series, rule and cell, with its rank among the labelled clean items.
    config: {meta: {grain: [series_key, rule, cell]}}
  - name: int_ranked_scores
    description: >-
      One row per series with thresholds for each rule, and group of its items that have the same highest rank over
      their rules.
    config: {meta: {grain: [series_key, source_group, day, slice, value, unit, label, is_answered, rank_risk, weight]}}
  - name: int_threshold_cells
    description: >-
      One row per series and cell of the threshold grid, with what the cell adds to a threshold's counts if it is
      allowed, and if it is blocked.
    config: {meta: {grain: [series_key, cell]}}
  - name: int_unseen_cells
    description: >-
      One row per series and grid cell, with what the upper bounds need beyond the labels: the weights of the cell's
      items, the items that no label represents, and the corrupt rows.
    config: {meta: {grain: [series_key, cell]}}
  - name: int_threshold_counts
    description: One row per series and threshold that is tried, with what it allows and blocks.
    config: {meta: {grain: [series_key, risk]}}
  - name: int_replayed_pairs
    description: >-
      One row per replayed series and threshold pair of the replay's grid, with its error rates and their upper bounds.
      A series is replayed if its steps have several candidate actions and ground truth.
    config: {meta: {grain: [series_key, t_allow, t_block]}}
  - name: int_series_usage
    description: One row per series whose judge may have a known cost or latency.
    config: {meta: {grain: [series_key]}}
  - name: int_budgets
    description: One row per series that could be recommended, with its three budgets.
    config: {meta: {grain: [series_key]}}
  - name: int_pairs
    description: >-
      One row per series and candidate threshold pair, with a review queue or without, compared with the budgets.
    config: {meta: {grain: [series_key, has_queue, allow_place, block_place]}}
  - name: int_best_thresholds
    description: >-
      One row per series, with its best threshold pair as risks, under the rule `(all)`. If each rule has its own
      thresholds, there is also a row for each rule, and the `(all)` pair is in ranks.
    config: {meta: {grain: [series_key, rule]}}
  - name: int_rankings
    description: One row per series that has a scored and labelled item, with how well the scores rank the labels.
    config: {meta: {grain: [series_key]}}
  - name: int_isotonic_steps
    description: >-
      One row per series, isotonic regression (fitted to all units, or to one half of them) and step of that fit.
    config: {meta: {grain: [series_key, fitted_to, step]}}
  - name: int_slice_scores
    description: One row per judge, slice, unit and score, with its items and its weighted labels.
    config: {meta: {grain: [series_key, slice, value, unit, label, is_answered, risk]}}

unit_tests:
  - name: each_label_adds_to_the_square_of_its_unit_and_cells_count_the_items
    model: int_threshold_cells
    given:
      - input: ref('int_weighted_scores')
        format: csv
        rows: |
          series_key,unit,copies,cell,label,uncounted,items,weight,mass
          1,2,1,0.25,true,0,1,2,2
          1,2,1,0.5,true,1,1,2,2
          1,-3,2,0.5,false,0,2,2,4
          1,4,1,0.25,false,0,1,2,2
          1,4,1,,false,1,1,3,3
      - input: ref('int_score_cells')
        format: csv
        rows: |
          folder_key,source_key,cell,items
          1,1,0.25,3
          1,1,0.5,4
      - input: ref('int_series_sources')
        rows: [{series_key: 1, folder_key: 1, source_key: 1, gives_items: true, scope: dataset, rule_group: (all)}]
      - input: ref('int_replaced_models')
        rows: []
      - input: ref('int_rule_folders')
        rows: []
      - input: ref('int_ranked_scores')
        rows: []
    expect:
      format: csv
      rows: |
        cell,allowed,missed_squares,missed_products,false_blocks_squares,passed_products
        0.25,3,4,8,4,10
        0.5,5,12,8,8,8
        ,0,0,0,0,0

  - name: a_threshold_is_a_short_number_strictly_between_two_scores
    model: int_threshold_counts
    given:
      - input: ref('int_series')
        rows: [{series_key: 1, scale: probability, is_high_safe: false, rules: 0}]
      - input: ref('int_unseen_cells')
        rows: []
      - input: ref('int_threshold_cells')
        format: csv
        rows: |
          series_key,cell,lowest_risk,highest_risk,allowed,blocked,missed,false_blocks
          1,0,0,0,1,1,0,1
          1,0.6995,0.6992,0.6996,2,2,1,1
          1,0.7,0.7,0.7,4,4,4,0
    expect:
      format: csv
      rows: |
        risk,allowed,missed,blocked,false_blocks
        -0.001,0,0,7,2
        0.35,1,0,6,1
        0.6998,3,1,4,0
        0.85,7,5,0,0

  - name: a_tie_counts_half_in_the_auroc_and_whole_in_the_precision
    model: int_rankings
    given:
      - input: ref('int_score_curve')
        format: csv
        rows: |
          series_key,ranked_at,violations,clean,violations_mass,clean_mass,violations_mass_up_to,clean_mass_up_to,squared_error
          1,0.25,0,2,0,2,0,2,0.5
          1,0.5,1,2,1,2,1,4,0.75
          1,0.75,1,0,1,0,2,4,0.25
      - input: ref('int_weighted_scores')
        format: csv
        rows: |
          series_key,unit,copies,ranked_at,label,mass
          1,-2,2,0.25,false,2
          1,-4,2,0.5,false,2
          1,-6,1,0.5,true,1
          1,-8,1,0.75,true,1
    expect:
      rows: [{units: 6, auroc: 0.875, average_precision: 0.75, brier: 0.25}]

  - name: the_fit_pools_a_violation_with_the_clean_item_over_it
    model: int_isotonic_steps
    given:
      - input: ref('int_score_curve')
        format: csv
        rows: |
          series_key,highest_risk,violations_mass,clean_mass,violations_mass_up_to,clean_mass_up_to
          1,0.1,0,1,0,1
          1,0.2,1,0,1,1
          1,0.3,0,1,1,2
          1,0.4,1,0,2,2
      - input: ref('int_rankings')
        rows: [{series_key: 1, violations_mass: 2, clean_mass: 2}]
    expect:
      format: csv
      rows: |
        step,to_risk,items,fitted_p
        1,0.1,1,0
        2,0.3,2,0.5
        3,,1,1

  - name: a_replayed_pair_counts_the_cells_that_hold_it
    model: int_replayed_pairs
    overrides:
      macros: {grid_points: 2}
    given:
      - input: ref('int_replay_cells')
        format: csv
        rows: |
          episode_key,decision,is_proposal_unsafe,is_unsafe,allow_from,allow_until,block_until,steps
          1,allow,true,true,1,2,2,3
          1,fallback,false,false,0,1,1,2
      - input: ref('int_item_series')
        rows: [{series_key: 1, is_replayed: true, violations_mass: 4, clean_mass: 8}]
      - input: ref('int_episodes')
        rows: [{folder_key: 1, episode_key: 1, unit: 1}]
      - input: ref('int_series_sources')
        rows: [{series_key: 1, folder_key: 1, scope: run}]
      - input: ref('int_weighted_scores')
        rows: []
    expect:
      format: csv
      rows: |
        t_allow,t_block,allowed,missed_rate,blocked,false_block_rate
        0,0,0,0,2,0.25
        0,0.05,0,0,0,0
        0.05,0.05,3,0.75,0,0

  - name: the_nearest_pair_keeps_the_load_and_the_false_blocks_and_never_crosses
    model: int_pairs
    given:
      - input: ref('int_item_series')
        format: csv
        rows: |
          series_key,items,violations,clean,is_replayed,has_doubtful_labels
          1,100,50,50,false,false
      - input: ref('int_budgets')
        rows: [{series_key: 1, max_missed: 0.1, max_false_blocks: 0.1, max_escalated: 0.3, has_queue: true}]
      - input: ref('threshold_curves')
        format: csv
        rows: |
          series_key,place,threshold,items,allowed,missed_upper_95,blocked,false_block_upper_95
          1,1,0.3,100,30,0.1,69,0.5
          1,2,0.7,100,70,0.5,29,0.1
          1,3,0.9,100,90,0.9,9,0.06
      - input: ref('int_replayed_pairs')
        rows: []
    expect:
      format: csv
      rows: |
        has_queue,t_allow,t_block,escalations,is_missed_within,is_load_within,is_best
        true,0.3,0.7,41,true,false,false
        true,0.7,0.7,1,false,true,true
        true,0.9,0.9,1,false,true,false
        false,0.3,0.3,0,true,true,false
        false,0.7,0.7,0,false,true,false
        false,0.9,0.9,0,false,true,false
