models:
  - name: floor_sweep
    description: One row per experiment, threshold pair and floor, for pairs that were run at several floors.
    data_tests:
      - unique_key: {arguments: {columns: [experiment, t_allow, t_block, floor_s]}}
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

unit_tests:
  - name: only_pairs_with_several_floors_in_one_experiment_are_kept
    model: floor_sweep
    given:
      - input: ref('runs')
        format: csv
        rows: |
          run_name,subject,t_allow,t_block,floor_s,is_current,shield_on
          r,a,0.3,0.7,0,true,true
          r,a,0.3,0.7,2,true,true
          r,a,0.1,0.9,2,true,true
          r,b,0.1,0.9,0,true,true
      - input: ref('aggregates')
        rows: [{run_name: r}]
    expect:
      rows: [{t_allow: 0.3, floor_s: 0}, {t_allow: 0.3, floor_s: 2}]
