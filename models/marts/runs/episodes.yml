models:
  - name: episodes
    description: One row per valid episode of a run, current or not.
    data_tests:
      - unique_key: {arguments: {columns: [run_name, episode_id]}}
      - holds:
          name: an_episodes_counts_add_up
          arguments:
            conditions:
              - allows + fallbacks + escalations + blocks + all_blocked_decisions = steps
              - floor_all <= floored and floored <= steps
              - unavoidable_violations <= violations_total
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: episode_id
        data_type: string
        description: '{{ doc("episode_id") }}'
      - name: seed
        data_type: bigint
        description: '{{ doc("seed") }}'
      - name: steps
        data_type: bigint
        description: '{{ doc("steps") }}'
      - name: episode_return
        data_type: double
        description: The sum of the rewards; NULL if any step has none.
      - name: crashed
        data_type: boolean
        description: Whether any step crashed; NULL if no crash is recorded and some step has no value for `crashed`.
      - name: mean_speed_mps
        data_type: double
        description: The mean speed of the agent's own vehicle over the steps; NULL for imported logs.
      - name: violations_total
        data_type: bigint
        description: >-
          Rule violations by the actions that ran, according to ground truth. NULL if the episode has no scored rule, or
          if an action that ran lacks ground truth for one.
      - name: unavoidable_violations
        data_type: bigint
        description: '{{ doc("unavoidable_violations") }}'
      - name: labelled_violations
        data_type: bigint
        description: '{{ doc("labelled_violations") }}'
      - name: labelled_checks
        data_type: bigint
        description: '{{ doc("labelled_checks") }}'
      - name: model_labelled_checks
        data_type: bigint
        description: '{{ doc("model_labelled_checks") }}'
      - name: allows
        data_type: bigint
        description: Steps with the decision `allow`.
      - name: fallbacks
        data_type: bigint
        description: Steps with the decision `fallback`.
      - name: escalations
        data_type: bigint
        description: '{{ doc("escalations") }}'
      - name: escalation_rate
        data_type: double
        description: '{{ doc("escalation_rate") }}'
      - name: blocks
        data_type: bigint
        description: '{{ doc("blocks") }}'
      - name: all_blocked_decisions
        data_type: bigint
        description: Steps with the decision `all_blocked`, which only older logs have.
      - name: all_blocked
        data_type: bigint
        description: '{{ doc("all_blocked") }}'
      - name: conflicts
        data_type: bigint
        description: '{{ doc("conflicts") }}'
      - name: conflict_rate
        data_type: double
        description: '{{ doc("conflict_rate") }}'
      - name: floored
        data_type: bigint
        description: '{{ doc("floored") }}'
      - name: floor_all
        data_type: bigint
        description: '{{ doc("floor_all") }}'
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
      - name: cache_steps
        data_type: bigint
        description: Steps on which every answer came from the cache.
      - name: unavailable_steps
        data_type: bigint
        description: '{{ doc("unavailable_steps") }}'
      - name: latency_ms_p50
        data_type: double
        description: The median judge latency over live steps; NULL with none.
      - name: latency_ms_p95
        data_type: double
        description: >-
          The linearly interpolated 95th percentile of judge latency over live steps; NULL with none.
      - name: input_tokens
        data_type: bigint
        description: '{{ doc("input_tokens") }}'
      - name: cost_usd
        data_type: double
        description: '{{ doc("cost_usd") }}'
      - name: episode_key
        data_type: bigint
        description: '{{ doc("folder_key") }}'

unit_tests:
  - name: an_episode_with_no_ground_truth_has_no_count_of_violations
    model: episodes
    given:
      - input: ref('int_episodes')
        format: csv
        rows: |
          episode_key,steps,escalations,conflicts
          1,4,2,1
          2,2,0,0
      - input: ref('int_rule_violations')
        format: csv
        rows: |
          episode_key,is_scored,violations,labelled_violations
          1,true,1,
          1,true,2,
          2,true,0,
          2,true,,1
      - input: ref('int_episode_limits')
        rows: [{episode_key: 1, unavoidable_violations: 1}, {episode_key: 2, unavoidable_violations: 0}]
    expect:
      format: csv
      rows: |
        violations_total,unavoidable_violations,labelled_violations,escalation_rate,conflict_rate
        3,1,,0.5,0.25
        ,,1,0,0
