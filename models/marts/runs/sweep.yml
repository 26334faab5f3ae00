models:
  - name: sweep
    description: One row per experiment and threshold pair, from its current shield-on runs at the default floor.
    data_tests:
      - unique_key: {arguments: {columns: [experiment, t_allow, t_block]}}
    columns:
      - name: experiment
        data_type: string
        description: '{{ doc("experiment") }}'
      - name: t_allow
        data_type: double
        description: '{{ doc("t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("t_block") }}'
      - name: floor_s
        data_type: double
        description: '{{ doc("floor_s") }}'
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: label
        data_type: string
        description: '{{ doc("label") }}'
      - name: episodes
        data_type: bigint
        description: '{{ doc("episodes") }}'
      - name: steps
        data_type: bigint
        description: '{{ doc("steps") }}'
      - name: violations_per_episode
        data_type: double
        description: '{{ doc("violations_per_episode") }}'
      - name: violations_per_episode_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: violations_per_episode_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("escalation_rate") }}'
      - name: escalation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: escalation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: crash_rate
        data_type: double
        description: '{{ doc("crash_rate") }}'
      - name: crash_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: crash_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: mean_return
        data_type: double
        description: '{{ doc("mean_return") }}'
      - name: mean_return_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: mean_return_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: block_rate
        data_type: double
        description: '{{ doc("block_rate") }}'
      - name: all_blocked_rate
        data_type: double
        description: '{{ doc("all_blocked_rate") }}'
      - name: conflict_rate
        data_type: double
        description: '{{ doc("conflict_rate") }}'
      - name: floored_rate
        data_type: double
        description: '{{ doc("floored_rate") }}'
      - name: floor_all_rate
        data_type: double
        description: '{{ doc("floor_all_rate") }}'
      - name: cost_per_episode_usd
        data_type: double
        description: '{{ doc("cost_per_episode_usd") }}'
      - name: approvals
        data_type: bigint
        description: '{{ doc("approvals") }}'
      - name: denials
        data_type: bigint
        description: '{{ doc("denials") }}'
      - name: overrides
        data_type: bigint
        description: '{{ doc("overrides") }}'
      - name: is_dominated
        data_type: boolean
        description: >-
          Whether another pair is no worse on violations, crashes, escalations and blocks, and better on at least one
          (Pareto dominance). This compares the estimates and ignores their intervals. NULL with no ground truth.

unit_tests:
  - name: a_pair_is_dominated_only_by_a_better_one_at_the_default_floor
    model: sweep
    given:
      - input: ref('runs')
        format: csv
        rows: |
          subject,run_name,floor_s,is_current,shield_on
          a,best,2,true,true
          a,twin,2,true,true
          a,more crashes,2,true,true
          a,fewer escalations,2,true,true
          a,other floor,0,true,true
          a,no truth,2,true,true
          a,blocks everything,2,true,true
      - input: ref('aggregates')
        format: csv
        rows: |
          run_name,violations_per_episode,escalation_rate,crash_rate,block_rate
          best,1,0.5,0,0
          twin,1,0.5,0,0
          more crashes,1,0.5,0.25,0
          fewer escalations,9,0.25,0,0
          other floor,0,0,0,0
          no truth,,0.75,0,0
          blocks everything,0,0,0,1
      - input: ref('experiments')
        rows: [{subject: a, default_floor_s: 2}]
    expect:
      format: csv
      rows: |
        run_name,is_dominated
        best,false
        twin,false
        more crashes,true
        fewer escalations,false
        no truth,
        blocks everything,false
