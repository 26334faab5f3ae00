models:
  - name: int_runs
    description: One row per run, named and put in order.
    config: {meta: {grain: [folder_key]}}
  - name: int_rule_checks
    description: One row per episode and rule, with how many checks it has.
    config: {meta: {grain: [episode_key, rule_key]}}
  - name: int_rules
    description: >-
      One row per rule of a run, with its group. A rule `is_scored`, and counts toward violations, if it has a checker,
      or has ground truth anywhere in its experiment.
    config: {meta: {grain: [folder_key, rule_key]}}
  - name: int_steps
    description: One row per step, with which of its candidates was proposed and which ran.
    config: {meta: {grain: [episode_key, step, line]}}
  - name: int_checks
    description: >-
      One row per check, with its ground truth or else its final label. If a log repeats a step, its checks appear
      twice.
    config: {meta: {grain: [episode_key, step, rank, rule_key]}}
  - name: int_candidates
    description: One row per candidate action, with its checks combined into one score and one label.
    config: {meta: {grain: [episode_key, step, rank]}}
  - name: int_step_totals
    description: One row per episode, valid or not, with the totals of its steps.
    config: {meta: {grain: [episode_key]}}
  - name: int_bad_steps
    description: One row per invalid value in a step.
    config: {meta: {grain: [episode_key, file, line, reason, detail]}}
  - name: int_broken_sequences
    description: One row per step that repeats another or follows a gap.
    config: {meta: {grain: [episode_key, file, line]}}
  - name: int_run_problems
    description: One row per problem of a run, whether the importer found it or the validation in SQL did.
    config: {meta: {grain: [folder_key, episode_key, file, line, reason, detail]}}
  - name: int_episodes
    description: One row per valid episode, with its independent unit. Every metric of a run uses only these episodes.
    config: {meta: {grain: [episode_key]}}
  - name: int_actions
    description: One row per action that was proposed or that ran, and that has a check.
    config: {meta: {grain: [episode_key, step, rank]}}
  - name: int_rule_violations
    description: One row per episode and rule, with the violations of the actions that ran.
    config: {meta: {grain: [episode_key, rule_key]}}
  - name: int_episode_limits
    description: >
      One row per episode, with what limited its choices: the floor, and violations that no candidate avoided.
    config: {meta: {grain: [episode_key]}}
  - name: int_episode_outcomes
    description: One row per valid episode and metric, with its part of the numerator and of the denominator.
    config: {meta: {grain: [run_name, unit, metric]}}
  - name: int_run_intervals
    description: >-
      One row per run and metric that is known, with its confidence interval. The crash rate is not here, since
      `aggregates` gives it an exact interval.
    config: {meta: {grain: [run_name, metric]}}
  - name: int_run_judges
    description: One row per run, model that answered in it, and log file. A run in which no model answered has one row.
    config: {meta: {grain: [folder_key, model, file]}}
  - name: int_run_aspects
    description: One row per run and aspect in which compared runs should match. `value` is NULL if it is unknown.
    config: {meta: {grain: [run_name, aspect]}}
  - name: int_pooled_runs
    description: One row per run in its experiment's pool.
    config: {meta: {grain: [folder_key]}}
  - name: int_holed_runs
    description: >-
      One row per configuration and run that had corrupt records left out. Only a configuration's current run and its
      newest run are considered.
    config: {meta: {grain: [subject, label, run_name]}}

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
      - input: ref('stg_prices')
        rows: [{model: priced, valid_from: 2026-10-01, input_usd_per_million: 4, output_usd_per_million: 0}]
    expect:
      format: csv
      rows: |
        steps,episode_return,crashed,escalations,all_blocked,live_steps,latency_ms_p50,latency_ms_p95,cost_usd
        3,3.5,true,1,1,2,150,195,2.25
        1,,,0,0,0,,,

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
      - input: ref('int_rule_checks')
        rows: []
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

  - name: the_proposal_is_the_best_candidate_that_the_floor_left_and_a_log_can_give_the_day
    model: int_steps
    given:
      - input: ref('stg_steps')
        format: csv
        rows: |
          folder_key,episode_key,step,file,ts,floor_applied,executed
          1,1,0,agent-2026-11-13.jsonl,2026-11-12 23:59:59,true,stop
          1,1,1,agent-2026-11-13.jsonl,,false,go
          1,1,2,agent-20261399.jsonl,,true,
      - input: ref('stg_candidates')
        format: csv
        rows: |
          episode_key,step,rank,action,is_floored
          1,0,0,go,true
          1,0,1,turn,false
          1,0,2,stop,false
          1,1,0,go,true
          1,2,0,go,true
      - input: ref('int_runs')
        rows: [{folder_key: 1, is_retired: false}]
    expect:
      format: csv
      rows: |
        step,proposal_rank,executed_rank,is_floored,is_floor_all,day
        0,1,2,true,false,2026-11-12
        1,0,0,false,false,2026-11-13
        2,,,true,true,

  - name: a_candidate_is_unanswered_or_unlabelled_if_any_of_its_rules_is
    model: int_candidates
    given:
      - input: ref('int_checks')
        format: csv
        rows: |
          folder_key,step,rule_key,p,ground_truth,label,is_model_label
          1,0,1,0.9,false,false,false
          1,0,2,0.2,true,true,false
          1,1,1,0.9,true,true,false
          1,1,2,0.2,,,false
          1,2,1,,false,false,false
          1,2,1,0.2,false,false,false
      - input: ref('int_rules')
        rows: [{folder_key: 1, rule_key: 1, is_scored: true}, {folder_key: 1, rule_key: 2, is_scored: true}]
      - input: ref('stg_candidates')
        rows: []
      - input: ref('int_folder_inputs')
        rows: []
    expect:
      format: csv
      rows: |
        step,highest_p,has_unanswered,label,known_violations,has_truth_gap,may_repeat_a_rule
        0,0.9,false,true,1,false,false
        1,0.9,false,,1,true,false
        2,0.2,true,false,0,false,true

  - name: violations_are_those_of_the_executed_candidate_and_labels_stand_apart
    model: int_rule_violations
    given:
      - input: ref('int_checks')
        format: csv
        rows: |
          episode_key,step,rank,rule_key,ground_truth,label
          1,0,0,1,true,true
          1,0,1,1,false,false
          1,0,1,2,,true
          1,0,0,3,false,false
          1,0,1,3,,
      - input: ref('int_steps')
        rows: [{episode_key: 1, step: 0, executed_rank: 1}]
      - input: ref('int_rule_checks')
        format: csv
        rows: |
          folder_key,episode_key,rule_key
          1,1,1
          1,1,2
          1,1,3
      - input: ref('int_episodes')
        rows: [{episode_key: 1}]
      - input: ref('int_rules')
        format: csv
        rows: |
          folder_key,rule_key,is_scored
          1,1,true
          1,2,false
          1,3,true
    expect:
      format: csv
      rows: |
        rule_key,violations,labelled_violations,labelled_checks
        1,0,,0
        2,,1,1
        3,,,0

  - name: unavoidable_violations_are_those_of_the_cleanest_candidate_where_something_ran
    model: int_episode_limits
    given:
      - input: ref('int_candidates')
        format: csv
        rows: |
          episode_key,step,known_violations,has_truth_gap
          1,0,2,true
          1,0,1,false
          1,1,5,false
          2,0,0,true
          2,0,1,false
      - input: ref('int_steps')
        format: csv
        rows: |
          episode_key,step,executed_rank,is_floored,is_floor_all
          1,0,0,true,false
          1,1,,true,true
          2,0,0,false,false
    expect:
      format: csv
      rows: |
        episode_key,unavoidable_violations,floored,floor_all
        1,1,2,1
        2,,0,0

  - name: episodes_that_are_all_alike_leave_room_for_others
    model: int_run_intervals
    overrides:
      vars: {min_units: 2}
    given:
      - input: ref('int_episode_outcomes')
        format: csv
        rows: |
          run_name,unit,copies,metric,total,size
          a,1,1,escalation_rate,0,5
          a,2,1,escalation_rate,0,5
      - input: ref('int_episodes')
        rows: []
    expect:
      format: sql
      rows: |
        select 'a' as run_name, 'escalation_rate' as metric, 0e0 as ci_low, 1 - power(0.025e0, 0.5e0) as ci_high
