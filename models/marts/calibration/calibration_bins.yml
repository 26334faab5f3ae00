models:
  - name: calibration_bins
    description: One row per row of calibration_summary and bin of probability, empty bins included.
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
        description: Counts from 0.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: lo
        data_type: double
        description: The bin holds probabilities from this, inclusive.
      - name: hi
        data_type: double
        description: The bin holds probabilities under this. The last bin holds 1 too.
      - name: count
        data_type: bigint
        description: Checks in the bin that have a label.
      - name: positives
        data_type: bigint
        description: '{{ doc("positives") }}'
      - name: mean_p
        data_type: double
        description: Their mean probability; NULL in an empty bin.
      - name: observed
        data_type: double
        description: The share of them that are violations; NULL in an empty bin.
      - name: weighted_mean_p
        data_type: double
        description: "`mean_p` with each label weighted by the checks that it stands for; NULL unless some lack one."
      - name: weighted_observed
        data_type: double
        description: "`observed`, weighted in the same way."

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
