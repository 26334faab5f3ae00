models:
  - name: int_budgets
    description: One row, with the budgets. `shieldmart recommend` runs the models that follow them again, with its own.
  - name: int_item_sources
    description: One row per series of items and the run, rule or part of a dataset that feeds it.
  - name: int_episode_clusters
    description: One row per series and episode, with its independent unit.
  - name: int_proposal_checks
    description: One row per step and rule, for the action that was proposed.
  - name: int_step_items
    description: One row per step that has a proposal with a check.
  - name: int_items
    description: One row per series and item. This is the one definition of an item.
  - name: int_item_cells
    description: One row per series, cluster, score and label, with its count of items. It adds each rule of a pool.
  - name: int_unit_cells
    description: The same cells, with what each adds to the sums of its unit.
  - name: int_item_series
    description: One row per series of items, with its totals.
  - name: int_score_counts
    description: One row per series and distinct score.
  - name: int_score_levels
    description: The same rows, with running sums from the safest.
  - name: int_score_totals
    description: One row per series, with the sums over its answered items.
  - name: int_threshold_counts
    description: One row per series and threshold that is kept, with what it allows and blocks.
  - name: int_thresholds
    description: The same rows, with both error rates and their bounds.
  - name: int_replayed_pairs
    description: One row per series of steps with several candidates and pair of the replay.
  - name: int_isotonic_steps
    description: One row per series, fit and step of the fit.
  - name: int_aurocs
    description: One row per series that has a scored and labelled item.

unit_tests:
  - name: a_step_is_unanswered_or_unlabelled_if_any_of_its_rules_is
    model: int_step_items
    given:
      - input: ref('int_proposal_checks')
        format: csv
        rows: |
          episode_key,step,rank,has_rivals,p,label,has_ground_truth
          1,0,0,false,0.9,false,true
          1,0,0,false,0.2,true,true
          1,1,0,false,0.9,true,true
          1,1,0,false,0.2,,false
          1,2,0,false,,false,true
          1,2,0,false,0.2,false,true
    expect:
      format: csv
      rows: |
        step,p,label,has_ground_truth
        0,0.9,true,true
        1,0.9,,false
        2,,false,true
