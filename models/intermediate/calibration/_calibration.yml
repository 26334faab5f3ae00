models:
  - name: int_calibration_cells
    description: The sums of checks and predictions, keyed by series, independent unit, bin and label source.
  - name: int_calibration_bins
    description: One row per series and bin that holds a scored check.
  - name: int_calibration_intervals
    description: One row per series with a scored check, for its ECE and for its Brier score.
