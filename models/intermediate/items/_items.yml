models:
  - name: int_sources
    description: >
      One row per source of scores: a judge and group of a dataset's version, a rule of a run, or all rules of a run.
    config: {meta: {grain: [source_key]}}
  - name: int_series_sources
    description: >-
      One row per series and source that feeds it, with a fingerprint of everything that the series depends on.
    config: {meta: {grain: [series_key, source_key]}}
  - name: int_series
    description: >
      One row per series: a judge's scores in a version, a run or a pool, for all rules or for one.
    config: {meta: {grain: [series_key]}}
  - name: int_replaced_models
    description: >-
      One row per series, source and judge's model that a newer model has replaced there. One more row, with a NULL
      model, covers the items that name no model.
    config: {meta: {grain: [series_key, source_key, model]}}
  - name: int_items
    description: >-
      One row per source and item, and per fallback that ran, with its independent unit, its cell of the threshold grid
      and its sampling level. This is the only definition of an item.
    config: {meta: {grain: [source_key, line, episode_key, step, rank]}}
  - name: int_sliced_items
    description: One row per row of int_items, and one more for each slice that it is in.
    config: {meta: {grain: [source_key, line, episode_key, step, rank, slice, value]}}
  - name: int_rule_scores
    description: One row per item and rule that it was scored on.
    config: {meta: {grain: [batch_key, judge, line, episode_key, step, rule, risk]}}
  - name: int_scores
    description: >
      One row per row of int_rule_scores, and one for each item under the rule `(all)`. Thresholds are applied to these.
    config: {meta: {grain: [batch_key, judge, line, episode_key, step, rule, risk]}}
  - name: int_rule_cells
    description: One row per batch, judge, rule and cell, with its lowest and highest score.
    config: {meta: {grain: [batch_key, judge, rule, cell]}}
  - name: int_rule_folders
    description: One row per series whose rules have their own thresholds, and folder that feeds that series.
    config: {meta: {grain: [series_key, folder_key]}}
  - name: int_score_cells
    description: One row per batch, source, slice, day and cell, with the count of its items that came with no label.
    config: {meta: {grain: [batch_key, source_key, slice, value, model, day, cell]}}
  - name: int_level_counts
    description: One row per batch, source, day and level, with the count of its items that came with no label.
    config:
      meta: {grain: [batch_key, source_key, model, day, is_proposal, is_let_through, decision, part, level, is_answered]}
  - name: int_day_units
    description: One row per batch, source, day and unit, with the sums that int_day_shifts tests for a shift.
    config: {meta: {grain: [batch_key, source_key, model, day, t_allow, decision, unit]}}
  - name: int_labelled_scores
    description: >-
      One row per labelled action, and per batch, source, slice, unit, score and label of a dataset, with its count of
      items. `uncounted` is how many of them were imported with their label, and so are not counted in int_score_cells
      or int_level_counts.
    config:
      meta:
        grain: [batch_key, source_key, slice, value, unit, step, model, day, is_proposal, is_let_through, decision,
                part, level, ranked_at, bin, label, model_label, label_source]
  - name: int_check_sums
    description: >-
      One row per rule of a run, episode, bin and label source, with the calibration sums of its checks. The checks of
      every candidate action are included.
    config: {meta: {grain: [source_key, unit, part, level, bin, label_source, is_model_label]}}
  - name: int_levels
    description: One row per series, population and level, with its items and its labels.
    config: {meta: {grain: [series_key, population, part, level]}}
  - name: int_strata
    description: >-
      One row per row of int_levels, with the weight of a label at that level. The weight is NULL if no label represents
      the level.
    config: {meta: {grain: [series_key, population, part, level]}}
  - name: int_weighted_scores
    description: One row per series and row of int_labelled_scores that a recommendation uses, with its weight.
    config:
      meta:
        grain: [series_key, batch_key, source_key, slice, value, own_unit, step, model, day, is_let_through, decision,
                part, level, ranked_at, bin, label, model_label, label_source]
  - name: int_violation_rates
    description: One row per series and population, with its share of violations.
    config: {meta: {grain: [series_key, population]}}
  - name: int_day_shifts
    description: One row per series and day that has enough data to be tested for a shift from the preceding days.
    config: {meta: {grain: [series_key, day]}}
  - name: int_questions
    description: >-
      One row per question that a person can answer: a row of a dataset, a rule for an action of a run, or a line of a
      rubric for a text. `is_open` is true until a person has labelled it.
    config: {meta: {grain: [kind, subject, version, item_id, constraint_id, rule_text]}}
  - name: int_thin_days
    description: >-
      One row per version or run whose newest days have a much smaller share of the labels than of the items, with the
      first such day.
    config: {meta: {grain: [folder_key]}}
  - name: int_draw
    description: >-
      One row per question that `shieldmart sample` draws. The view is empty unless that command supplies its flags.
    config: {meta: {grain: [kind, subject, item_id, constraint_id, rule_text]}}

unit_tests:
  - name: a_cell_has_three_digits_of_the_distance_to_the_nearer_end_and_a_level_two
    model: int_items
    given:
      - input: ref('int_predictions')
        format: csv
        rows: |
          folder_key,judge,line,p,risk
          1,a,1,0.25,0.25
          1,a,2,0.2501,0.2501
          1,a,3,0.012345,0.012345
          1,a,4,0.99876543,0.99876543
          1,a,5,,
      - input: ref('int_sources')
        rows: [{folder_key: 1, judge: a, scale: probability, least_fineness: 1, is_complete: false}]
      - input: ref('int_policy_spans')
        rows: []
      - input: ref('int_policy_stops')
        rows: []
      - input: ref('int_shared_scores')
        rows: []
      - input: ref('int_actions')
        rows: []
      - input: ref('int_checks')
        rows: []
    expect:
      format: csv
      rows: |
        line,cell,level
        1,0.25,0.25
        2,0.2505,0.255
        3,0.01235,0.0125
        4,0.998765,0.99875
        5,,0

  - name: independent_rows_that_are_alike_are_copies_of_one_unit
    model: int_labelled_scores
    given:
      - input: ref('int_sliced_items')
        format: csv
        rows: |
          batch_key,line,unit,cell,risk,p,label,came_labelled,has_few_labels
          1,2,,0.5,0.5,0.5,true,true,false
          1,5,,0.5,0.5625,0.5625,true,false,false
          1,6,8,0.5,0.5,0.5,true,true,false
          1,7,8,0.5,0.5,0.5,true,true,false
          1,8,,0.5,0.5,0.5,,false,false
      - input: ref('int_batch_labels')
        rows: [{batch_key: 1}]
    expect:
      format: csv
      rows: |
        unit,copies,items,uncounted,lowest_risk,highest_risk,sum_squared_error
        -6,2,2,1,0.5,0.5625,0.44140625
        8,1,2,2,0.5,0.5,0.5

  - name: an_edge_belongs_to_the_bin_above_it_and_one_half_predicts_no_violation
    model: int_check_sums
    overrides:
      vars: {calibration_bins: 4}
    given:
      - input: ref('int_checks')
        format: csv
        rows: |
          folder_key,episode_key,rule_key,p,ground_truth,label
          1,1,1,0,false,false
          1,1,1,0.5,true,true
          1,1,1,0.75,false,false
          1,1,1,1,true,true
          1,1,1,,true,true
      - input: ref('int_sources')
        rows: [{folder_key: 1, rule_key: 1, is_complete: true}]
      - input: ref('int_episodes')
        rows: [{episode_key: 1}]
      - input: ref('int_candidates')
        rows: []
      - input: ref('int_steps')
        rows: []
    expect:
      format: csv
      rows: |
        bin,sum_squared_error,correct
        0,0,1
        2,0.25,0
        3,0.5625,1
        ,,

  - name: a_label_represents_the_levels_under_it_and_none_over_the_highest
    model: int_strata
    given:
      - input: ref('int_levels')
        format: csv
        rows: |
          series_key,population,part,level,items,labels,violations
          1,items,a,1,10,0,0
          1,items,a,2,10,2,1
          1,items,a,3,10,0,0
          1,items,b,1,3,3,0
    expect:
      format: csv
      rows: |
        part,level,weight,stratum_rate
        a,1,10,0.5
        a,2,10,0.5
        a,3,,
        b,1,1,0

  - name: a_rate_weights_the_labels_and_takes_the_judges_word_for_a_few_unreached_items
    model: int_violation_rates
    given:
      - input: ref('int_label_periods')
        rows: []
      - input: ref('int_strata')
        format: csv
        rows: |
          series_key,population,part,level,items,labels,weight,stratum_labels,stratum_rate,sum_p
          1,items,a,1,24,2,12,2,0,
          1,items,a,2,6,2,3,2,1,
          1,items,a,3,2,0,,0,,2
      - input: ref('int_labelled_scores')
        format: csv
        rows: |
          folder_key,source_key,is_proposal,part,level,unit,copies,items,label
          1,1,true,a,1,-2,2,2,false
          1,1,true,a,2,-4,2,2,true
      - input: ref('int_series_sources')
        rows: [{series_key: 1, folder_key: 1, source_key: 1, gives_items: true, scope: dataset, rule_group: (all)}]
      - input: ref('int_replaced_models')
        rows: []
    expect:
      rows: [{items: 32, labelled: 4, unreached: 2, units: 4, rate: 0.25}]

  - name: a_day_is_compared_with_those_before_it
    model: int_day_shifts
    given:
      - input: ref('int_day_units')
        format: csv
        rows: |
          folder_key,source_key,day,unit,items,answered,flagged,score_roots,score_sum
          1,1,2026-11-01,-2,100,100,0,10,1
          1,1,2026-11-02,-2,100,100,0,10,1
          1,1,2026-11-03,-3,100,100,100,90,81
      - input: ref('int_series_sources')
        rows: [{series_key: 1, folder_key: 1, source_key: 1, gives_items: true, scope: dataset, rule_group: (all)}]
      - input: ref('int_replaced_models')
        rows: []
    expect:
      format: csv
      rows: |
        day,is_shifted,shifted
        2026-11-02,false,
        2026-11-03,true,"flagged, score"
