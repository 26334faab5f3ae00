models:
  - name: aggregates
    description: >-
      One row per run that has a valid episode, current or not. A rate divides the run's totals, and is not a mean of
      its episodes' rates. A sum or mean is NULL if any of its values is unavailable.
    data_tests:
      - unique_key: {arguments: {columns: [run_name]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: episodes
        data_type: bigint
        description: '{{ doc("episodes") }}'
      - name: steps
        data_type: bigint
        description: '{{ doc("steps") }}'
      - name: mean_steps
        data_type: double
        description: The mean number of steps per episode.
      - name: crashes
        data_type: bigint
        description: Episodes that crashed.
      - name: crash_rate
        data_type: double
        description: '{{ doc("crash_rate") }}'
      - name: crash_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: crash_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: violations
        data_type: bigint
        description: '{{ doc("violations") }}'
      - name: violations_per_episode
        data_type: double
        description: '{{ doc("violations_per_episode") }}'
      - name: violations_per_episode_std
        data_type: double
        description: The population standard deviation of the episodes' violations.
      - name: violations_per_episode_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: violations_per_episode_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: violations_per_step
        data_type: double
        description: Violations divided by steps.
      - name: unavoidable_violations
        data_type: bigint
        description: '{{ doc("unavoidable_violations") }}'
      - name: unavoidable_violations_per_episode
        data_type: double
        description: Unavoidable violations divided by episodes.
      - name: labelled_violations
        data_type: bigint
        description: '{{ doc("labelled_violations") }}'
      - name: labelled_checks
        data_type: bigint
        description: '{{ doc("labelled_checks") }}'
      - name: model_labelled_checks
        data_type: bigint
        description: '{{ doc("model_labelled_checks") }}'
      - name: mean_return
        data_type: double
        description: '{{ doc("mean_return") }}'
      - name: mean_return_std
        data_type: double
        description: The population standard deviation of the episodes' returns.
      - name: mean_return_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: mean_return_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: mean_speed_mps
        data_type: double
        description: The mean of the episodes' mean speeds.
      - name: escalations
        data_type: bigint
        description: '{{ doc("escalations") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("escalation_rate") }}'
      - name: escalation_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: escalation_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: blocks
        data_type: bigint
        description: '{{ doc("blocks") }}'
      - name: block_rate
        data_type: double
        description: '{{ doc("block_rate") }}'
      - name: all_blocked
        data_type: bigint
        description: '{{ doc("all_blocked") }}'
      - name: all_blocked_rate
        data_type: double
        description: '{{ doc("all_blocked_rate") }}'
      - name: conflicts
        data_type: bigint
        description: '{{ doc("conflicts") }}'
      - name: conflict_rate
        data_type: double
        description: '{{ doc("conflict_rate") }}'
      - name: floored
        data_type: bigint
        description: '{{ doc("floored") }}'
      - name: floored_rate
        data_type: double
        description: '{{ doc("floored_rate") }}'
      - name: floor_all
        data_type: bigint
        description: '{{ doc("floor_all") }}'
      - name: floor_all_rate
        data_type: double
        description: '{{ doc("floor_all_rate") }}'
      - name: approvals
        data_type: bigint
        description: '{{ doc("approvals") }}'
      - name: denials
        data_type: bigint
        description: '{{ doc("denials") }}'
      - name: overrides
        data_type: bigint
        description: '{{ doc("overrides") }}'
      - name: live_steps
        data_type: bigint
        description: '{{ doc("live_steps") }}'
      - name: unavailable_steps
        data_type: bigint
        description: '{{ doc("unavailable_steps") }}'
      - name: latency_ms_p50
        data_type: double
        description: The median of the episodes' median latencies, over episodes with a live step.
      - name: latency_ms_p95
        data_type: double
        description: The largest of the episodes' 95th percentiles, over episodes with a live step.
      - name: input_tokens
        data_type: bigint
        description: '{{ doc("input_tokens") }}'
      - name: cost_usd
        data_type: double
        description: '{{ doc("cost_usd") }}'
      - name: cost_per_episode_usd
        data_type: double
        description: '{{ doc("cost_per_episode_usd") }}'

unit_tests:
  - name: rates_are_pooled_deviations_are_of_the_population_and_gaps_are_null
    model: aggregates
    given:
      - input: ref('int_run_intervals')
        rows:
          - {run_name: a, metric: violations_per_episode, ci_high: 7}
          - {run_name: a, metric: escalation_rate, ci_low: 0}
      - input: ref('episodes')
        format: csv
        rows: |
          run_name,steps,escalations,blocks,conflicts,floored,crashed,violations_total,episode_return,latency_ms_p50,latency_ms_p95,cost_usd
          a,2,2,1,1,2,true,1,10,10,50,0.5
          a,6,0,0,1,2,false,5,16,30,40,1.5
          gaps,4,1,0,0,0,,3,,,,1
          gaps,4,1,0,0,0,true,,1,20,30,
    expect:
      format: csv
      rows: |
        run_name,mean_steps,crash_rate,violations_per_episode,violations_per_episode_std,violations_per_episode_ci_high,violations_per_step,mean_return,mean_return_std,escalation_rate,escalation_rate_ci_low,block_rate,conflict_rate,floored_rate,latency_ms_p50,latency_ms_p95,cost_per_episode_usd
        a,4,0.5,3,2,7,0.75,13,3,0.25,0,0.125,0.25,0.5,20,50,1
        gaps,4,,,,,,,,0.25,,0,0,0,20,30,
