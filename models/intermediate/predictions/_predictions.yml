models:
  - name: int_prediction_versions
    description: One row per version of a predictions dataset, with the scale and direction of its scores.
    config: {meta: {grain: [folder_key]}}
  - name: int_row_totals
    description: One row per batch, judge, group and model, with the totals of its rows.
    config:
      meta:
        grain: [batch_key, judge, rule_group, model, role, label_source, is_valid, sign(input_tokens), output_tokens
                is null]
  - name: int_batch_days
    description: One row per batch of predictions, with the latest day that its rows can belong to.
    config: {meta: {grain: [batch_key]}}
  - name: int_bad_predictions
    description: One row per row and judge whose probability is not between 0 and 1.
    config: {meta: {grain: [folder_key, line, judge]}}
  - name: int_predictions
    description: One row per valid row and judge of a predictions dataset, with the row's final label.
    config: {meta: {grain: [folder_key, line, judge]}}
  - name: int_labelled_rows
    description: One row per labelled row and judge, where a dataset has texts or several judges.
    config: {meta: {grain: [folder_key, line, judge]}}
  - name: int_shared_scores
    description: >-
      One row per row of a dataset that is sampled for labelling by a shared score instead of one judge's own: the mean
      over several judges, or the item's score in the version that was labelled first.
    config: {meta: {grain: [folder_key, line]}}

unit_tests:
  - name: a_probability_out_of_range_is_a_problem_and_no_answer_is_none
    model: int_bad_predictions
    given:
      - input: ref('stg_predictions')
        format: csv
        rows: |
          folder_key,line,judge,p
          1,1,a,1
          1,2,a,1.5
          1,3,a,
      - input: ref('int_folder_inputs')
        rows: [{folder_key: 1}]
    expect:
      rows: [{line: 2, reason: probability_out_of_range, detail: a is 1.5}]
