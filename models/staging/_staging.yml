models:
  - name: stg_folders
    description: One row per folder in the store when the build began.
  - name: stg_problems
    description: One row per line that an importer set aside and no append has mended, and per judge that lost it.
    config: {materialized: table}
  - name: stg_tombstones
    description: One row per withdrawn folder.
  - name: stg_runs
    description: One row per run.
  - name: stg_rules
    description: One row per rule of a run.
  - name: stg_steps
    description: One row per step, valid or not.
  - name: stg_candidates
    description: One row per candidate of a step.
  - name: stg_checks
    description: One row per candidate and rule. This is the big table.
  - name: stg_labels
    description: One row per imported label.
  - name: stg_labelers
    description: One row per file of labels and labeler that was declared a person or a model.
  - name: stg_items
    description: One row per row of a predictions dataset that has an id or a text.
  - name: stg_item_slices
    description: One row per row of a predictions dataset and slice.
  - name: stg_reviews
    description: One row per request and role, which is the gate, the existing reviewer or a label.
  - name: stg_review_signals
    description: One row per choice or hazard in a gate's saved vector.
  - name: stg_ratings
    description: One row per item, criterion and rater.
  - name: stg_suite_runs
    description: One row per run of a suite, with the time budgets that apply to it.
  - name: stg_cases
    description: One row per case of a run of a suite.
  - name: stg_predictions
    description: One row per imported row and judge.
  - name: stg_prediction_imports
    description: One row per imported file of predictions, on how it was read.
  - name: stg_prices
    description: One row per model and date from which a price holds. The settings outrank the seed.
  - name: stg_live_pass_bars
    description: One row per type of live case that has a bar of its own. The settings outrank the seed.
  - name: stg_gate_accepted
    description: One row per question and accepted choice. A question in the settings has only the choices given there.
