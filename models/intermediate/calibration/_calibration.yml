models:
  - name: int_calibration_cells
    description: The sums of checks and predictions, keyed by series, independent unit, bin and label source.
  - name: int_scored_cells
    description: Those that have a score and a label. A series that is partly labelled has them again, with weights.
  - name: int_calibration_bins
    description: One row per series and bin that holds a scored check.
  - name: int_calibration_intervals
    description: One row per series with a scored check, for its ECE and for its Brier score.
  - name: int_weighted_eces
    description: One row per series that is partly labelled, with the ECE of all its checks.
