models:
  - name: prediction_thresholds
    description: One row per judge of a predictions dataset and threshold pair on a grid of 0.05.
    data_tests:
      - unique_key: {arguments: {columns: [dataset, version, judge, t_allow, t_block]}}
    columns:
      - name: dataset
        data_type: string
        description: '{{ doc("dataset") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: t_allow
        data_type: double
        description: '{{ doc("t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("t_block") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: predictions
        data_type: bigint
        description: Valid rows, labelled or not.
      - name: allows
        data_type: bigint
        description: Rows with a probability under `t_allow`.
      - name: blocks
        data_type: bigint
        description: Rows with a probability over `t_block`.
      - name: escalations
        data_type: bigint
        description: All other rows, the unanswered ones included.
      - name: violations_allowed
        data_type: bigint
        description: Allowed rows labelled a violation; NULL if no row has a label.
      - name: compliant_blocked
        data_type: bigint
        description: Blocked rows labelled compliant; NULL if no row has a label.

unit_tests:
  - name: a_probability_on_a_threshold_is_neither_allowed_nor_blocked_by_it
    model: prediction_thresholds
    overrides:
      macros: {grid_points: 2}
    given:
      - input: ref('int_predictions')
        format: csv
        rows: |
          p,label
          0,true
          0.05,false
          ,false
    expect:
      format: csv
      rows: |
        t_allow,t_block,violations_allowed,compliant_blocked,escalations
        0,0,0,1,2
        0,0.05,0,0,3
        0.05,0.05,1,0,2
