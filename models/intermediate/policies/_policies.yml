models:
  - name: int_policy_thresholds
    description: One row per policy and rule, with its thresholds as risks.
    config: {meta: {grain: [policy_key, rule]}}
  - name: int_policy_folders
    description: One row per version or run whose subject has a policy, with a fingerprint of its policies.
    config: {meta: {grain: [folder_key]}}
  - name: int_policy_spans
    description: One row per policy, folder and judge that it applies to, with the days on which it does.
    config: {meta: {grain: [policy_key, folder_key, judge]}}
  - name: int_policy_series
    description: One row per policy and series that it applies to.
    config: {meta: {grain: [policy_key, series_key]}}
  - name: int_policy_stops
    description: One row per item that its policy does not allow, with the policy's decision.
    config: {meta: {grain: [batch_key, judge, line, episode_key, step]}}
  - name: int_label_periods
    description: >-
      One row per version or run whose labels are weighted separately by period, with the first day of each period. It
      also has the policy's allow threshold and first monitored day, which `sample` uses.
    config: {meta: {grain: [folder_key]}}
  - name: int_policy_days
    description: >-
      One row per series with a policy, day and decision, and per unit and label among its labelled items. It counts the
      items, the items that no label represents, and the labels with their total weight.
    config: {meta: {grain: [series_key, day, decision, unit, copies, label]}}
  - name: int_policy_windows
    description: One row per policy and window of 7 or 28 days over which it is monitored.
    config: {meta: {grain: [window_key]}}
  - name: int_policy_cells
    description: One row per window, day and decision, with its items and the factor by which its labels are scaled.
    config: {meta: {grain: [window_key, day, decision]}}
  - name: int_policy_losses
    description: One row per window that may have corrupt or undated rows, with how many errors those rows could be.
    config: {meta: {grain: [window_key]}}
  - name: int_policy_changes
    description: >-
      One row per window that has items, with what has changed since the policy was shipped: other models, new or
      unscored rules, unanswered items, and actions that ran although the policy blocks them.
    config: {meta: {grain: [window_key]}}
  - name: int_policy_sums
    description: One row per window and figure, with the sums that its bounds read.
    config: {meta: {grain: [window_key, figure]}}

unit_tests:
  - name: a_day_with_few_labels_represents_its_items_and_one_with_none_is_unreached
    model: int_policy_cells
    given:
      - input: ref('int_policy_windows')
        rows: [{window_key: 1, series_key: 1, first_day: 2026-11-01, last_day: 2026-11-07}]
      - input: ref('int_policy_days')
        format: csv
        rows: |
          series_key,day,decision,items,unreached,labels,mass
          1,2026-10-31,allow,100,0,50,100
          1,2026-11-01,allow,100,0,100,200
          1,2026-11-02,allow,50,0,10,20
          1,2026-11-02,block,50,0,0,0
          1,2026-11-03,allow,100,0,0,0
    expect:
      format: csv
      rows: |
        day,decision,is_day_labelled,unreached,factor
        2026-11-01,allow,true,0,0.375
        2026-11-02,allow,true,0,3.75
        2026-11-02,block,true,50,
        2026-11-03,allow,false,100,
