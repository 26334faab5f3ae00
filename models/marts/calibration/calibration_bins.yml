models:
  - name: calibration_bins
    description: >-
      One row per row of calibration_summary and probability bin, including empty bins. These are the points of a
      reliability diagram.
    data_tests:
      - unique_key: {arguments: {columns: [scope, scope_name, version, judge, rule_group, bin]}}
    columns:
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: scope_name
        data_type: string
        description: '{{ doc("scope_name") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: rule_group
        data_type: string
        description: '{{ doc("rule_group") }}'
      - name: bin
        data_type: int
        description: The bin's number, from 0 for the lowest probabilities.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: lo
        data_type: double
        description: The bin's lower edge, inclusive.
      - name: hi
        data_type: double
        description: The bin's upper edge, exclusive. The last bin also includes 1.
      - name: count
        data_type: bigint
        description: Checks in the bin that have a label.
      - name: positives
        data_type: bigint
        description: '{{ doc("positives") }}'
      - name: mean_p
        data_type: double
        description: The mean probability of the bin's labelled checks; NULL in an empty bin.
      - name: observed
        data_type: double
        description: The share of the bin's labelled checks that are violations; NULL in an empty bin.
      - name: weighted_mean_p
        data_type: double
        description: >-
          `mean_p` with each label weighted by the number of checks that it represents. NULL if every check has a label.
      - name: weighted_observed
        data_type: double
        description: >-
          `observed` with each label weighted by the number of checks that it represents. NULL if every check has a
          label.

unit_tests:
  - name: an_empty_bin_has_a_row_with_no_means
    model: calibration_bins
    overrides:
      vars: {calibration_bins: 2}
    given:
      - input: ref('int_series')
        rows: [{series_key: 1}]
      - input: ref('int_calibration_bins')
        rows: [{series_key: 1, is_weighted: false, bin: 1, count: 4, mean_p: 0.75}]
    expect:
      format: csv
      rows: |
        bin,lo,hi,count,mean_p
        0,0,0.5,0,
        1,0.5,1,4,0.75
