models:
  - name: int_label_matches
    description: One row per label and check without ground truth that it applies to.
  - name: int_checks
    description: One row per check, with its ground truth or else the label that counts.
  - name: int_check_sums
    description: One row per episode, rule, bin and label source. This is where the big table is reduced.

unit_tests:
  - name: an_edge_belongs_to_the_bin_above_it_and_one_half_predicts_no_violation
    model: int_check_sums
    overrides:
      vars: {calibration_bins: 10}
    given:
      - input: ref('int_checks')
        format: csv
        rows: |
          rule_key,p,label
          1,0,false
          2,0.5,true
          3,0.8999999999999999,
          4,0.9,
          5,1,true
          6,,true
    expect:
      format: csv
      rows: |
        rule_key,bin,sum_squared_error,correct
        1,0,0,1
        2,5,0.25,0
        3,8,,
        4,9,,
        5,9,0,1
        6,,,
