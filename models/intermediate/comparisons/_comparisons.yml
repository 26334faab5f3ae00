models:
  - name: int_run_pairs
    description: One row per pair of runs that are compared.
    config: {meta: {grain: [comparison, candidate]}}
  - name: int_judge_pairs
    description: >-
      One row per pair of judges of a dataset. Each judge is scored only on the rows that the other answered.
      `a_narrowed_by` and `b_narrowed_by` name that other judge if it left rows unanswered, and are empty otherwise.
    config: {meta: {grain: [pair_key]}}
  - name: int_judge_units
    description: >-
      One row per judge, set of rows that it is compared on, and unit, with the unit's influence on each metric.
    config: {meta: {grain: [ranking_key, unit]}}
  - name: int_judge_differences
    description: One row per pair of judges and metric, with the variance and third moment of their difference.
    config: {meta: {grain: [folder_key, judge_a, judge_b, metric]}}
  - name: int_comparisons
    description: One row per baseline, candidate and metric, with their difference and its interval.
    config: {meta: {grain: [comparison, subject, version, baseline, candidate, metric]}}

unit_tests:
  - name: a_judge_is_scored_on_the_rows_that_its_rival_answered
    model: int_judge_units
    given:
      - input: ref('int_judge_pairs')
        rows: [{folder_key: 1, judge_a: a, judge_b: b, a_narrowed_by: b, b_narrowed_by: '', a_key: 1, b_key: 2}]
      - input: ref('int_labelled_rows')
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

  - name: two_runs_are_compared_on_the_seeds_that_they_share
    model: int_comparisons
    given:
      - input: ref('int_run_pairs')
        rows: [{comparison: run_changes, baseline: old, candidate: new}]
      - input: ref('int_episode_outcomes')
        format: csv
        rows: |
          run_name,unit,metric,total,size
          old,1,mean_return,1,1
          old,2,mean_return,3,1
          old,3,mean_return,100,1
          new,1,mean_return,2,1
          new,2,mean_return,6,1
      - input: ref('int_judge_differences')
        rows: []
      - input: ref('datasets')
        rows: []
      - input: ref('violation_rates')
        rows: []
    expect:
      format: csv
      rows: |
        baseline_value,candidate_value,difference,paired,unpaired,method,is_significant
        2,4,2,2,1,paired_t,
