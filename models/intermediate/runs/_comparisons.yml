models:
  - name: int_run_pairs
    description: One row per two runs whose outcomes are subtracted.
  - name: int_run_comparisons
    description: One row per pair of runs and metric, with the difference and its interval.
  - name: int_run_aspects
    description: One row per run and aspect in which compared runs should be alike; NULL where it is unknown.

unit_tests:
  - name: shared_seeds_are_paired_and_runs_without_seeds_are_not
    model: int_run_comparisons
    overrides:
      macros: {t_critical: 2, z_critical: 0}
    given:
      - input: ref('int_run_pairs')
        rows: [{comparison: c, base_run_name: a, run_name: b}, {comparison: c, base_run_name: x, run_name: y}]
      - input: ref('int_episodes')
        format: csv
        rows: |
          episode_key,run_name,seed,crashed
          1,a,0,true
          2,a,1,true
          3,a,2,false
          4,b,0,false
          5,b,1,false
          6,x,,false
          7,x,,false
          8,y,,true
          9,y,,false
      - input: ref('int_episode_violations')
        format: csv
        rows: |
          episode_key,violations_total
          1,10
          2,20
          3,99
          4,8
          5,14
          6,0
          7,6
          8,1
          9,9
    expect:
      format: csv
      rows: |
        metric,method,pairs,unpaired,base_value,difference,difference_ci_low,difference_ci_high
        violations_per_episode,paired_t,2,1,15,-4,-8,0
        mean_return,paired_t,2,1,,,,
        crash_rate,bonett_price,2,1,1,-1,-0.5,-0.5
        violations_per_episode,welch,0,4,3,2,-8,12
        mean_return,welch,0,4,,,,
        crash_rate,agresti_caffo,0,4,0,0.5,0.25,0.25
