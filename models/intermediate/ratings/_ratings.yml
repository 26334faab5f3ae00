models:
  - name: int_rubric_questions
    description: One row per text and line of a rubric.
    config: {meta: {grain: [folder_key, line, criterion]}}
  - name: int_rubric_grades
    description: One row per text, line of a rubric and rater. A rater is a judge or a labeler.
    config: {meta: {grain: [folder_key, item, criterion, rater]}}
  - name: int_ratings
    description: >-
      One row per item, criterion and rater. `category` is the grade with its spelling normalised. `level` is the grade
      as a number, if all of the criterion's grades are ordered.
    config: {meta: {grain: [folder_key, item, criterion, rater]}}
  - name: int_paired_ratings
    description: One row per item, criterion and pair of raters who both graded it.
    config: {meta: {grain: [folder_key, item, criterion, rater_a, rater_b]}}
  - name: int_rating_cells
    description: One row per pair of raters and pair of grades, with how many items got those two grades.
    config: {meta: {grain: [folder_key, criterion, rater_a, rater_b, category_a, category_b]}}
  - name: int_rater_pairs
    description: One row per pair of raters, with its counts.
    config: {meta: {grain: [folder_key, criterion, rater_a, rater_b]}}
  - name: int_kappas
    description: One row per pair of raters that share an item, and kind of kappa.
    config: {meta: {grain: [folder_key, criterion, rater_a, rater_b, is_weighted]}}

unit_tests:
  - name: kappa_is_agreement_beyond_chance_and_undefined_for_one_grade
    model: int_kappas
    given:
      - {input: ref('int_label_cells'), rows: []}
      - input: ref('int_rating_cells')
        format: csv
        rows: |
          folder_key,criterion,rater_a,rater_b,category_a,category_b,items
          1,x,a,b,good,good,1
          1,x,a,b,good,bad,1
          1,x,a,b,bad,bad,2
          1,x,a,b,god,,1
          1,y,a,b,good,good,1
    expect:
      rows: [{criterion: x, kappa: 0.5}, {criterion: y, kappa: null}]

  - name: initials_are_truth_values_only_among_truth_values
    model: int_ratings
    given:
      - input: ref('stg_ratings')
        rows:
          - {criterion: x, grade: "y"}
          - {criterion: x, grade: "false"}
          - {criterion: z, grade: f}
          - {criterion: z, grade: a}
          - {criterion: z, grade: "yes"}
      - input: ref('int_rubric_grades')
        rows: []
    expect:
      rows:
        - {grade: "y", category: "1", level: 1}
        - {grade: "false", category: "0", level: 0}
        - {grade: f, category: f, level: null}
        - {grade: a, category: a, level: null}
        - {grade: "yes", category: "1", level: null}
