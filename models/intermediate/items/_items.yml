models:
  - name: int_series
    description: >-
      One row per source of checks (a run's rule, or a dataset's judge and group) and series that it feeds. A
      series is one row of calibration_summary.
  - name: int_item_sources
    description: One row per series of items and the run, rule or part of a dataset that feeds it.
  - name: int_episode_clusters
    description: One row per series and episode, with its independent unit.
  - name: int_action_checks
    description: One row per rule and action that was proposed or that ran.
  - name: int_actions
    description: One row per action that was proposed or that ran, and that has a check.
  - name: int_shared_scores
    description: One row per row of a dataset whose label is drawn by another score than its judge's own.
  - name: int_replaced_models
    description: One row per series and model that another has replaced, and one more for the items that name none.
  - name: int_items
    description: One row per series and item, and per fallback that ran. This is the one definition of an item.
  - name: int_item_counts
    description: The same, with rows that are alike counted together. It adds each rule of a pool.
  - name: int_check_counts
    description: The same for every answered check, of any candidate, in each series that is partly labelled.
  - name: int_members
    description: >-
      Those counts, once for each population that they are in: the items, those let through, those of one day, and
      the checks.
  - name: int_populations
    description: One row per series and population.
  - name: int_strata
    description: One row per score that a label stands for, in each population that is partly labelled.
  - name: int_weighted_members
    description: The members with the weight of a label among them, which is NULL where they are unreached.
  - name: int_violation_rates
    description: One row per series and population, with its share of violations.
  - name: int_estimated_changes
    description: One row per experiment whose runs are partly labelled, with what the shield changed by those labels.
  - name: int_day_shifts
    description: One row per series and day that can be compared with those before it.

unit_tests:
  - name: an_action_is_unanswered_or_unlabelled_if_any_of_its_rules_is
    model: int_actions
    given:
      - input: ref('int_action_checks')
        format: csv
        rows: |
          episode_key,step,rank,p,label,has_ground_truth
          1,0,0,0.9,false,true
          1,0,0,0.2,true,true
          1,1,0,0.9,true,true
          1,1,0,0.2,,false
          1,2,0,,false,true
          1,2,0,0.2,false,true
      - input: ref('stg_steps')
        format: csv
        rows: |
          episode_key,step,file,ts
          1,0,agent-2026-11-13.jsonl,2026-11-12 23:59:59
          1,1,agent-2026-11-13.jsonl,
          1,2,agent-20261399.jsonl,
    expect:
      format: csv
      rows: |
        step,p,label,has_ground_truth,day
        0,0.9,true,true,2026-11-12
        1,0.9,,false,2026-11-13
        2,,false,true,
