exposures:
  - name: report
    type: dashboard
    description: The page, the figures and latest.json, which `shieldmart report` writes and `serve` serves.
    owner: {name: Shieldmart}
    depends_on:
      - ref('aggregates')
      - ref('bar_evidence')
      - ref('before_after')
      - ref('build_info')
      - ref('calibration_bins')
      - ref('calibration_summary')
      - ref('daily_rates')
      - ref('data_quality')
      - ref('datasets')
      - ref('episode_checks')
      - ref('episode_counts')
      - ref('episode_steps')
      - ref('episode_violations')
      - ref('episodes')
      - ref('experiments')
      - ref('floor_sweep')
      - ref('gate_comparison')
      - ref('gate_latency')
      - ref('gate_outcomes')
      - ref('gate_proposals')
      - ref('gate_requests')
      - ref('gate_summary')
      - ref('gate_thresholds')
      - ref('item_slices')
      - ref('judge_comparison')
      - ref('judge_quality')
      - ref('judge_usage')
      - ref('judged_items')
      - ref('label_imports')
      - ref('labelers')
      - ref('left_out')
      - ref('prediction_imports')
      - ref('rater_agreement')
      - ref('rater_panels')
      - ref('recommendations')
      - ref('rule_thresholds')
      - ref('load_tradeoffs')
      - ref('regressions')
      - ref('rubric_lines')
      - ref('run_changes')
      - ref('run_differences')
      - ref('run_violations')
      - ref('runs')
      - ref('slice_errors')
      - ref('suite_cases')
      - ref('suite_history')
      - ref('suite_scores')
      - ref('sweep')
      - ref('threshold_curves')
      - ref('threshold_pairs')
      - ref('threshold_replay')
      - ref('violation_rates')

  - name: check
    type: application
    description: The pass bars of `shieldmart check`.
    owner: {name: Shieldmart}
    depends_on:
      - ref('bar_evidence')
      - ref('flipped_items')
      - ref('regressions')
      - ref('suite_cases')
      - ref('suite_history')
      - ref('suite_scores')

  - name: status
    type: application
    description: What `shieldmart status` and the page report about a shipped policy.
    owner: {name: Shieldmart}
    depends_on:
      - ref('policies')
      - ref('policy_alarms')
      - ref('policy_slices')
      - ref('policy_status')
      - ref('policy_thresholds')

  - name: drill_down
    type: analysis
    description: BI tools, the queries in analyses/, `shieldmart sample`, `label` and `shieldmart baseline`.
    owner: {name: Shieldmart}
    depends_on:
      - ref('catalog')
      - ref('episode_checks')
      - ref('episode_steps')
      - ref('gate_requests')
      - ref('item_labels')
      - ref('judged_items')
      - ref('label_queue')
      - ref('labeler_agreement')
      - ref('metric_definitions')
      - ref('rater_disagreements')
      - ref('recalibration_map')
      - ref('threshold_curves')
