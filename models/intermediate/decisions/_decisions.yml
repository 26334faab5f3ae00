models:
  - name: int_budgets
    description: One row, with the budgets. `shieldmart recommend` runs the models that follow them again, with its own.
  - name: int_item_cells
    description: One row per series, cluster, score and label, with its count of items and the weight of a label there.
  - name: int_label_weights
    description: One row per labelled score of a dataset that is partly labelled.
  - name: int_item_series
    description: One row per series of items, with its totals.
  - name: int_unit_cells
    description: The cells of items, with what each adds to the sums of its unit.
  - name: int_score_counts
    description: One row per series and distinct score.
  - name: int_score_levels
    description: The same rows, with running sums from the safest.
  - name: int_score_totals
    description: One row per series, with the sums over its answered items.
  - name: int_score_cells
    description: One row per series and cell of the thresholds' grid that holds a score.
  - name: int_threshold_counts
    description: One row per series and threshold that is kept, with what it allows and blocks.
  - name: int_thresholds
    description: The same rows, with both error rates and their bounds.
  - name: int_replayed_pairs
    description: One row per series of steps with several candidates and pair of the replay.
  - name: int_threshold_pairs
    description: One row per series and pair that may be recommended.
  - name: int_left_out_items
    description: One row per series and score, if known, at which it lost rows, steps or labels as corrupt.
  - name: int_repeated_texts
    description: One row per series in which under half of the labelled texts of a class are distinct.
  - name: int_recommendations
    description: One row per series, with its best pair and what stands in the way of shipping it.
  - name: int_isotonic_steps
    description: One row per series, fit and step of the fit.
  - name: int_aurocs
    description: One row per series that has a scored and labelled item.

unit_tests:
  - name: the_best_pair_escalates_least_within_both_bounds_and_never_crosses
    model: int_threshold_pairs
    given:
      - input: ref('int_budgets')
        rows: [{max_missed: 0.1, max_false_blocks: 0.1, max_escalated: 0.5}]
      - input: ref('int_item_series')
        rows: [{series_key: 1, items: 100, violations: 50, clean: 50, is_baseline: false, is_replayed: false,
                has_doubtful_labels: false}]
      - input: ref('int_thresholds')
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

  - name: a_threshold_is_a_short_number_strictly_between_two_scores
    model: int_threshold_counts
    given:
      - input: ref('int_item_series')
        rows: [{series_key: 1, scale: probability, is_high_safe: false}]
      - input: ref('int_score_cells')
        format: csv
        rows: |
          series_key,lowest_risk,highest_risk,items,violations,clean,lost_violations,lost_clean
          1,0,0,1,0,1,0,0
          1,0.6992,0.6996,2,1,1,0,0
          1,0.7,0.7,4,4,0,0,0
    expect:
      format: csv
      rows: |
        risk,allowed,missed,blocked,false_blocks
        -0.001,0,0,7,2
        0.35,1,0,6,1
        0.6998,3,1,4,0
        0.85,7,5,0,0
