models:
  - name: judge_comparison
    description: One row per two judges of a predictions dataset, on the labelled rows that both answered.
    data_tests:
      - unique_key: {arguments: {columns: [dataset, version, judge_a, judge_b]}}
    columns:
      - name: dataset
        data_type: string
        description: '{{ doc("dataset") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge_a
        data_type: string
        description: The judge whose name sorts first.
      - name: judge_b
        data_type: string
        description: The other judge.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: n
        data_type: bigint
        description: Labelled rows that both answered.
      - name: units
        data_type: bigint
        description: The clusters among them, or else the rows.
      - name: brier_a
        data_type: double
        description: The Brier score of judge a on those rows.
      - name: brier_b
        data_type: double
        description: The Brier score of judge b on those rows.
      - name: brier_difference
        data_type: double
        description: >-
          a less b: under zero, a is better.
      - name: brier_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: brier_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: accuracy_a
        data_type: double
        description: The accuracy at 0.5 of judge a on those rows.
      - name: accuracy_b
        data_type: double
        description: The accuracy at 0.5 of judge b on those rows.
      - name: accuracy_difference
        data_type: double
        description: >-
          a less b: over zero, a is better.
      - name: accuracy_difference_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: accuracy_difference_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'

unit_tests:
  - name: judges_are_compared_on_the_rows_that_both_answered
    model: judge_comparison
    given:
      - input: ref('int_predictions')
        format: csv
        rows: |
          dataset,version,folder_key,line,unit,judge,p,label
          d,1,1,1,u,a,1,true
          d,1,1,1,u,b,0.5,true
          d,1,1,2,v,a,0.5,false
          d,1,1,2,v,b,0.5,false
          d,1,1,3,w,a,0,true
          d,1,1,3,w,b,,true
    expect:
      format: csv
      rows: |
        n,brier_a,brier_b,brier_difference,accuracy_difference
        2,0.125,0.25,-0.125,0.5
