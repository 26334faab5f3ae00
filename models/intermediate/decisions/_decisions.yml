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
