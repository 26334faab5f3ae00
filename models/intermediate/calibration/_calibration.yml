models:
  - name: int_calibration_cells
    description: >-
      One row per series, unit, bin and label source, with the sums of its labelled checks. A series that is only partly
      labelled has a second set of rows with weighted sums, marked `is_weighted`.
    config: {meta: {grain: [series_key, is_weighted, unit, bin, label_source, is_model_label]}}
  - name: int_calibration_bins
    description: One row per series and bin that holds a scored check.
    config: {meta: {grain: [series_key, is_weighted, bin]}}
  - name: int_calibration_intervals
    description: >-
      One row per series, weighting and metric (ECE or Brier score), with the estimate and its confidence interval.
    config: {meta: {grain: [series_key, is_weighted, metric]}}

unit_tests:
  - name: ece_adds_up_the_gaps_of_the_bins
    model: int_calibration_intervals
    given:
      - input: ref('int_calibration_cells')
        format: csv
        rows: |
          series_key,is_weighted,unit,copies,bin,checks,positives,sum_p,sum_squared_error
          1,false,-2,6,2,6,3,1.5,0.75
          1,false,4,1,7,2,1,1.5,0.25
      - input: ref('int_calibration_bins')
        format: csv
        rows: |
          series_key,is_weighted,bin,count,mean_p,observed
          1,false,2,6,0.25,0.5
          1,false,7,2,0.75,0.5
      - input: ref('int_strata')
        rows: []
    expect:
      rows: [{metric: ece, units: 7, estimate: 0.25}, {metric: brier, units: 7, estimate: 0.125}]
