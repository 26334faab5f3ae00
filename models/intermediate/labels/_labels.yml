models:
  - name: int_labelers
    description: >-
      One row per labeler, with whether it is a model. The settings decide that first, then what the import declared,
      and last the labeler's name.
    config: {meta: {grain: [labeler]}}
  - name: int_labels
    description: >-
      One row per label that is not retired. For a label of a dataset's item, `version_key` is the version that it is
      about.
    config: {meta: {grain: [folder_key, line]}}
  - name: int_lost_labels
    description: One row per line of a file of labels that could not be read, and that no later label has fixed.
    config: {meta: {grain: [folder_key, file, line, reason, detail]}}
  - name: int_row_matches
    description: One row per label and row of a dataset that it applies to.
    config: {meta: {grain: [folder_key, line, version_key, label_folder_key, label_line]}}
  - name: int_check_matches
    description: One row per label and check without ground truth that it applies to.
    config: {meta: {grain: [episode_key, step, rank, rule_key, label_folder_key, label_line]}}
  - name: int_grade_matches
    description: One row per label and question of a rubric that it answers.
    config: {meta: {grain: [folder_key, line, criterion, label_folder_key, label_line]}}
  - name: int_votes
    description: >-
      One row per label and row, check or rubric question that it applies to, with the tally of votes there.
      `is_standing` marks the final label.
    config:
      meta:
        grain: [folder_key, line, criterion, episode_key, step, rank, rule_key, label_folder_key, label_line,
                recorded_at]
  - name: int_label_cells
    description: >-
      One row per version or run, pair of people and pair of labels, with how many items got those two labels.
    config: {meta: {grain: [folder_key, labeler_a, labeler_b, label_a, label_b]}}

unit_tests:
  - name: people_outrank_models_a_tie_is_a_violation_and_a_ruling_settles_it
    model: int_votes
    given:
      - input: ref('int_row_matches')
        format: csv
        rows: |
          line,label_line,labeler,label,is_model,is_ruling,is_own,is_carried,is_outdated
          1,1,one,false,false,false,false,false,false
          1,2,bot,true,true,false,false,false,false
          2,3,one,false,false,false,false,false,false
          2,4,two,true,false,false,false,false,false
          3,5,one,true,false,false,false,false,false
          3,6,two,false,false,true,false,false,false
      - input: ref('int_check_matches')
        rows: []
      - input: ref('int_grade_matches')
        rows: []
    expect:
      format: csv
      rows: |
        label_line,votes,is_disputed,is_standing
        1,1,false,true
        2,1,false,false
        3,2,true,false
        4,2,true,true
        5,1,false,false
        6,1,false,true
