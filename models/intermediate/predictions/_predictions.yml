models:
  - name: int_prediction_versions
    description: One row per version of a predictions dataset that is not retired.
  - name: int_bad_predictions
    description: One row per row and judge whose probability cannot be right.
  - name: int_predictions
    description: One row per valid row and judge of a predictions dataset.

unit_tests:
  - name: a_probability_out_of_range_is_a_problem_and_no_answer_is_none
    model: int_bad_predictions
    given:
      - input: ref('stg_predictions')
        rows: [{line: 1, judge: a, p: 1}, {line: 2, judge: a, p: 1.5}, {line: 3, judge: a}]
    expect:
      rows: [{line: 2, reason: probability_out_of_range, detail: a is 1.5}]
