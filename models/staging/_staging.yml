models:
  - name: stg_batches
    description: One row per import, append or run that was in the store when the build began.
    config: {meta: {grain: [batch_key]}}
  - name: stg_settings
    description: >-
      One row per setting that the workspace gives, and per entry of a setting that is a list or a mapping. Models read
      it with the macro `setting`.
    config: {meta: {grain: [setting, entry, field]}}
  - name: stg_problems
    description: >-
      One row per line that an importer rejected and no append has fixed, and per judge whose score was on that line.
    config: {meta: {grain: [folder_key, file, line, reason, detail, item_id, judge]}}
  - name: stg_tombstones
    description: One row per withdrawn folder.
    config: {meta: {grain: [folder_key, retired_folder_key]}}
  - name: stg_policies
    description: One row per policy that was shipped.
    config: {meta: {grain: [policy_key]}}
  - name: stg_thresholds
    description: One row per policy and rule.
    config: {meta: {grain: [policy_key, rule]}}
  - name: stg_runs
    description: One row per run.
    config: {meta: {grain: [folder_key]}}
  - name: stg_rules
    description: One row per rule of a run.
    config: {meta: {grain: [folder_key, rule_key]}}
  - name: stg_steps
    description: One row per step, valid or not.
    config: {meta: {grain: [episode_key, step, line]}}
  - name: stg_candidates
    description: One row per candidate action of a step. If a log repeats a step, its candidates appear twice.
    config: {meta: {grain: [episode_key, step, rank]}}
  - name: stg_checks
    description: >-
      One row per candidate action and rule. If a log repeats a step, its checks appear twice. This is the largest
      table.
    config: {meta: {grain: [episode_key, step, rank, rule_key]}}
  - name: stg_labels
    description: One row per imported label.
    config: {meta: {grain: [folder_key, line]}}
  - name: stg_labelers
    description: One row per file of labels and labeler that was declared a person or a model.
    config: {meta: {grain: [folder_key, labeler]}}
  - name: stg_items
    description: One row per row of a predictions dataset that has an id or a text.
    config: {meta: {grain: [folder_key, line]}}
  - name: stg_rule_scores
    description: One row per item, judge and rule. An append that fixes a score stores that item's rows again.
    config: {meta: {grain: [batch_key, line, judge, rule]}}
  - name: stg_item_slices
    description: One row per row of a predictions dataset and slice that it is in.
    config: {meta: {grain: [folder_key, line, slice, value]}}
  - name: stg_late_labels
    description: One row per row of a predictions dataset whose label came with an append.
    config: {meta: {grain: [folder_key, line]}}
  - name: stg_predictions
    description: One row per imported row and judge.
    config: {meta: {grain: [batch_key, line, judge]}}
  - name: stg_prediction_imports
    description: One row per version of a predictions dataset, with how its file was interpreted.
    config: {meta: {grain: [folder_key]}}
  - name: stg_reviews
    description: One row per request and role, which is the gate, the existing reviewer or a label.
    config: {meta: {grain: [folder_key, role, line]}}
  - name: stg_review_signals
    description: One row per choice or hazard in a gate's saved vector.
    config: {meta: {grain: [folder_key, line, is_hazard, name]}}
  - name: stg_gate_policies
    description: One row per dataset that `shieldmart gate` made, with the settings that it ran with.
    config: {meta: {grain: [folder_key]}}
  - name: stg_gate_policy_choices
    description: One row per choice or tool that the settings in stg_gate_policies accepted.
    config: {meta: {grain: [folder_key, question, choice]}}
  - name: stg_gate_accepted
    description: >-
      One row per question and accepted choice. If the settings list a question, their choices replace the seed's.
    config: {meta: {grain: [question, choice]}}
  - name: stg_ratings
    description: One row per item, criterion and rater.
    config: {meta: {grain: [folder_key, item, criterion, rater]}}
  - name: stg_rubric_lines
    description: One row per line of a rubric.
    config: {meta: {grain: [folder_key, criterion]}}
  - name: stg_rubric_items
    description: One row per text that a rubric was applied to.
    config: {meta: {grain: [folder_key, line]}}
  - name: stg_rubric_answers
    description: One row per graded text, line of the rubric and judge.
    config: {meta: {grain: [folder_key, line, criterion, judge]}}
  - name: stg_suite_runs
    description: One row per run of a suite, with the time budgets that apply to it.
    config: {meta: {grain: [folder_key]}}
  - name: stg_cases
    description: One row per case of a run of a suite.
    config: {meta: {grain: [folder_key, line]}}
  - name: stg_live_pass_bars
    description: One row per type of live case that has its own bar. The settings override the seed.
    config: {meta: {grain: [type]}}
  - name: stg_prices
    description: One row per model and period in which a price applies. The settings override the seed.
    config: {meta: {grain: [model, valid_from]}}

unit_tests:
  - name: a_price_holds_until_the_next_one_of_its_model
    model: stg_prices
    given:
      - input: ref('prices')
        format: csv
        rows: |
          model,valid_from,input_usd_per_million
          m,2026-10-01,2
          m,2026-11-01,1
          other,2026-10-15,3
    expect:
      format: csv
      rows: |
        input_usd_per_million,valid_until
        2,2026-11-01
        1,
        3,
