models:
  - name: int_prediction_versions
    description: One row per version of a predictions dataset that is not retired.
  - name: int_bad_predictions
    description: One row per row and judge whose probability cannot be right.
  - name: int_named_rows
    description: >-
      One row per row of a dataset that was given labels. Rows of its versions with the same `item_id` and `content`
      are one item.
  - name: int_row_label_matches
    description: One row per label and row of a dataset that it applies to.
  - name: int_predictions
    description: One row per valid row and judge of a predictions dataset.
  - name: int_judge_pairs
    description: One row per two judges of a dataset, with the judge, if any, whose silences narrow the rows of each.
  - name: int_judge_units
    description: One row per judge, set of shared rows and independent unit, with its influence on each score.

unit_tests:
  - name: a_judge_is_scored_on_the_rows_that_its_rival_answered
    model: int_judge_units
    given:
      - input: ref('int_judge_pairs')
        rows: [{folder_key: 1, judge_a: a, judge_b: b, a_narrowed_by: b, b_narrowed_by: '', a_key: 1, b_key: 2}]
      - input: ref('int_predictions')
        format: csv
        rows: |
          folder_key,line,judge,p,risk,label
          1,1,a,1,1,true
          1,1,b,0.5,0.5,true
          1,2,a,0.5,0.5,false
          1,2,b,0.5,0.5,false
          1,3,a,0,0,true
          1,3,b,,,true
    expect:
      format: csv
      rows: |
        ranking_key,unit,brier,accuracy,auroc,brier_influence
        1,1,0.125,1,1,-0.0625
        1,2,0.125,1,1,0.0625
        2,1,0.25,0.5,0.5,0
        2,2,0.25,0.5,0.5,0

  - name: a_probability_out_of_range_is_a_problem_and_no_answer_is_none
    model: int_bad_predictions
    given:
      - input: ref('stg_predictions')
        rows: [{line: 1, judge: a, p: 1}, {line: 2, judge: a, p: 1.5}, {line: 3, judge: a}]
    expect:
      rows: [{line: 2, reason: probability_out_of_range, detail: a is 1.5}]
