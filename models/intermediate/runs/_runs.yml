models:
  - name: int_runs
    description: One row per run, named and put in order.
  - name: int_rules
    description: One row per rule of a run, with its rule group.
  - name: int_scored_rules
    description: >-
      One row per rule of a run that counts toward violations: it has a checker, or ground truth somewhere in its
      experiment. So a rule cannot drop out of the count by losing its ground truth.
  - name: int_truth_gaps
    description: One row per candidate that lacks the ground truth of a scored rule.
  - name: int_run_judges
    description: One row per run and judge. A run has several only where its steps name several.
  - name: int_repeated_checks
    description: One row per step on which a candidate is checked twice against one rule.
  - name: int_executed_candidates
    description: One row per step that ran a candidate. Of two with the same action, the better ranked one ran.
  - name: int_floored_steps
    description: One row per step on which the floor was applied and removed a candidate.
  - name: int_step_totals
    description: One row per episode, valid or not, with what its steps add up to.
  - name: int_bad_scores
    description: One row per check, or Q-value of a candidate, that cannot be right.
  - name: int_bad_steps
    description: One row per value in a step that cannot be right.
  - name: int_broken_sequences
    description: One row per step that repeats another or follows a gap.
  - name: int_run_problems
    description: One row per problem of a run, whether the importer found it or a rule on values did.
  - name: int_episodes
    description: One row per valid episode. Every metric of a run is limited to these.
  - name: int_rule_violations
    description: One row per episode and rule, with the violations of the executed candidates.
  - name: int_episode_violations
    description: One row per episode that has checks, with its violations over all rules.
  - name: int_candidate_risks
    description: One row per candidate, with its highest answered probability and its violations.

unit_tests:
  - name: latency_is_of_live_steps_and_a_recorded_cost_outranks_the_price
    model: int_step_totals
    given:
      - input: ref('stg_steps')
        format: csv
        rows: |
          folder_key,episode_key,decision,all_blocked,judge_model,judge_source,latency_ms,input_tokens,cost_usd,reward,crashed
          1,1,escalate,true,priced,live,100,500000,,1,false
          1,1,all_blocked,false,priced,live,200,500000,0.25,2,true
          1,1,all_blocked,false,priced,cache,5,0,,0.5,
          1,2,allow,false,unpriced,cache,5,10,,,
      - input: ref('int_runs')
        rows: [{folder_key: 1, is_retired: false, observed_at: 2026-10-01}]
      - input: ref('int_prices')
        rows: [{model: priced, valid_from: 2026-10-01, input_usd_per_million: 4, output_usd_per_million: 0}]
    expect:
      format: csv
      rows: |
        steps,episode_return,crashed,escalations,all_blocked,live_steps,latency_ms_p50,latency_ms_p95,cost_usd
        3,3.5,true,1,1,2,150,195,2.25
        1,,,0,0,0,,,

  - name: violations_are_those_of_the_executed_candidate_and_labels_stand_apart
    model: int_rule_violations
    given:
      - input: ref('int_checks')
        format: csv
        rows: |
          episode_key,step,rank,rule_key,ground_truth,label
          1,0,0,1,true,true
          1,0,1,1,false,false
          1,0,1,2,true,true
          1,0,1,3,,true
          1,0,0,4,false,false
          1,0,1,4,,
      - input: ref('int_executed_candidates')
        rows: [{episode_key: 1, step: 0, rank: 1}]
      - input: ref('int_check_sums')
        format: csv
        rows: |
          episode_key,rule_key
          1,1
          1,2
          1,3
          1,4
      - input: ref('int_episodes')
        rows: [{folder_key: 1, episode_key: 1}]
      - input: ref('int_scored_rules')
        rows: [{folder_key: 1, rule_key: 1}, {folder_key: 1, rule_key: 2}, {folder_key: 1, rule_key: 4}]
    expect:
      format: csv
      rows: |
        rule_key,is_scored,violations,labelled_violations,labelled_checks
        1,true,0,,0
        2,true,1,,0
        3,false,,1,1
        4,true,,,0

  - name: a_rule_group_is_the_checker_else_the_preset_else_a_slug_of_its_own
    model: int_rules
    given:
      - input: ref('stg_rules')
        format: csv
        rows: |
          folder_key,rule_key,rule_text,checker
          1,1,Stay back,headway
          1,2,Drive gently,
          1,3,Don't  tailgate!,
          1,4,a,
          1,5,A,
          1,6,?,
      - input: ref('int_runs')
        rows: [{folder_key: 1, is_retired: false}]
      - input: ref('preset_rules')
        rows: [{preset: gentle, rule_text: Drive gently}]
    expect:
      format: csv
      rows: |
        rule_key,rule_group
        1,headway
        2,gentle
        3,don-t-tailgate
        4,a-0cc175b9
        5,a-7fc56270
        6,d1457b72
