models:
  - name: policy_status
    description: >-
      One row per policy, figure and window of 7 or 28 days, measured on the items since the policy was shipped. A
      window ends on the newest day that has items, before any later policy took over.
    data_tests:
      - unique_key: {arguments: {columns: [policy_key, figure, days]}}
    columns:
      - name: policy_key
        data_type: bigint
        description: '{{ doc("policy_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: shipped_at
        data_type: timestamp
        description: '{{ doc("shipped_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current_policy") }}'
      - name: figure
        data_type: string
        description: >-
          What is measured: `missed_rate` (the miss rate), `false_block_rate` or `escalation_rate` (the review load).
      - name: days
        data_type: int
        description: The length of the window, 7 or 28.
      - name: first_day
        data_type: date
        description: >-
          The window's first day, or the day of shipping if that is later. NULL if there has been no item since
          shipping.
      - name: last_day
        data_type: date
        description: The window's last day.
      - name: budget
        data_type: double
        description: The policy's budget for this figure.
      - name: estimate
        data_type: double
        description: >-
          The figure's estimated value. The two error rates use only the days that have labels, and are NULL if the
          labels represent under nine tenths of those days' items.
      - name: lower_bound
        data_type: double
        description: >-
          A lower confidence bound of the figure, strict enough to be read every day with few false alarms: 99.85% for
          the miss rate, 99.98% for the false block rate and 99.998% for the review load.
      - name: upper_95
        data_type: double
        description: >-
          The upper bound (a one-sided 95% confidence bound) of the figure. Items that no label represents count as
          errors.
      - name: state
        data_type: string
        description: >-
          `over` if `lower_bound` is over the budget, `within` if `upper_95` is within the budget, or else `unknown`.
      - name: is_shown
        data_type: boolean
        description: >-
          Whether `status` shows this window for the figure. It shows the 28-day window, unless the 7-day window looks
          worse.
      - name: is_worse_than_shipped
        data_type: boolean
        description: >-
          Whether `lower_bound` is over the upper bound that the policy was shipped with, regardless of the budget.
      - name: items
        data_type: bigint
        description: The number of items in the window.
      - name: labelled
        data_type: bigint
        description: The window's items that have a label from a person or a checker.
      - name: unlabelled_days
        data_type: bigint
        description: The window's days that have items but no label.
      - name: trials
        data_type: bigint
        description: >-
          The figure's denominator before weighting: labelled violations, labelled clean items, or all items.
      - name: errors
        data_type: bigint
        description: >-
          The figure's numerator before weighting: violations that were allowed, clean items that were blocked, or items
          that were sent to a person.
      - name: has_enough_labels
        data_type: boolean
        description: Whether `trials` is at least the setting `min_units`.
      - name: labels_needed
        data_type: bigint
        description: >-
          If the state is `unknown`, about how many more labels would settle it, assuming that the estimate stays the
          same. It is never more than the number of unlabelled items.
      - name: can_labels_tell
        data_type: boolean
        description: False if the estimate is so near the budget that labelling every item would not settle the state.
      - name: left_out
        data_type: bigint
        description: >
          Rows that may belong to the window, and are corrupt or have no time. The upper bounds count them as errors.
      - name: unanswered
        data_type: bigint
        description: The window's items that have no score.
      - name: not_blocked
        data_type: bigint
        description: >-
          The window's logged steps whose action ran with the shield on, although the policy blocks that action.
      - name: other_models
        data_type: string
        description: Models that answered during the window, and are not the model that was shipped.
      - name: unscored_rules
        data_type: string
        description: The policy's rules that no item in the window was scored on.
      - name: new_rules
        data_type: string
        description: Rules that the window's items were scored on, and that the policy has no thresholds for.
      - name: series_key
        data_type: bigint
        description: >-
          The series of scores that the policy is monitored on. NULL if the current version has no scores that the
          policy's thresholds apply to.
      - name: model_in_use
        data_type: string
        description: The judge's models that are in use now.
      - name: newest_day
        data_type: date
        description: The day of the newest item in the monitored series.

unit_tests:
  - name: a_figure_is_over_or_within_only_if_its_bound_is
    model: policy_status
    given:
      - input: ref('policies')
        rows: [{policy_key: 1, max_missed: 0.1, has_queue: true}]
      - input: ref('int_policy_sums')
        format: csv
        rows: |
          window_key,policy_key,figure,days,errors_mass,trials_mass,errors_unreached,others_unreached,errors_left_out
          1,1,missed_rate,1,0,29,0,0,0
          2,1,missed_rate,2,0,28,0,0,0
          3,1,missed_rate,3,0,29,1,0,0
          4,1,missed_rate,4,4,4,0,0,0
          5,1,missed_rate,5,4,4,0,4,0
          6,1,missed_rate,6,,,0,0,0
      - input: ref('int_policy_changes')
        rows: []
      - input: ref('int_item_series')
        rows: []
    expect:
      format: csv
      rows: |
        days,state
        1,within
        2,unknown
        3,unknown
        4,over
        5,unknown
        6,unknown
