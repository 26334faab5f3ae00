models:
  - name: policy_status
    description: >
      One row per policy, figure and window of days, over the items since the policy was shipped. A window ends on the
      newest day with items, before any next policy.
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
        description: "`missed_rate`, `false_block_rate` or `escalation_rate`."
      - name: days
        data_type: int
        description: The length of the window, 7 or 28.
      - name: first_day
        data_type: date
        description: Its first day, or the day of shipping if that is later. NULL if there is no item since then.
      - name: last_day
        data_type: date
        description: Its last day.
      - name: budget
        data_type: double
        description: The budget that was shipped.
      - name: estimate
        data_type: double
        description: The figure on the days that have labels. NULL where labels stand for too few of their items.
      - name: lower_bound
        data_type: double
        description: Its lower bound, at a risk that is low enough to look every day.
      - name: upper_95
        data_type: double
        description: Its one-sided 95% upper bound. Items that no label stands for count as errors.
      - name: state
        data_type: string
        description: >
          `over` if the lower bound is over the budget, `within` if the upper one is within it, or else `unknown`.
      - name: is_shown
        data_type: boolean
        description: >
          Whether `status` shows this window for the figure. It shows the 28 days, unless the last 7 are worse news.
      - name: is_worse_than_shipped
        data_type: boolean
        description: >
          Whether the lower bound is over the upper bound that the policy was shipped with, whatever the budget.
      - name: items
        data_type: bigint
        description: The items of the window.
      - name: labelled
        data_type: bigint
        description: Those that have a label that counts.
      - name: unlabelled_days
        data_type: bigint
        description: Its days that have items and no label.
      - name: trials
        data_type: bigint
        description: "What the figure is a share of: labelled violations, labelled clean items, or all items."
      - name: errors
        data_type: bigint
        description: Those of them that were allowed, blocked, or sent to a person.
      - name: has_enough_labels
        data_type: boolean
        description: Whether `trials` is at least the setting `min_units`.
      - name: labels_needed
        data_type: bigint
        description: >
          Where the state is unknown, about how many more labels would tell, if the estimate stays. It is at most the
          items that lack one.
      - name: can_labels_tell
        data_type: boolean
        description: False where the estimate is so near the budget that labelling every item would not tell.
      - name: left_out
        data_type: bigint
        description: >
          Rows that may belong to the window, and are corrupt or have no time. The upper bounds count them as errors.
      - name: unanswered
        data_type: bigint
        description: Its items that have no score.
      - name: not_blocked
        data_type: bigint
        description: Its logged steps whose action ran with the shield on, although the policy blocks it.
      - name: other_models
        data_type: string
        description: The models that answered in it, and were not shipped.
      - name: unscored_rules
        data_type: string
        description: The rules of the policy that none of its items was scored on.
      - name: new_rules
        data_type: string
        description: The rules that its items were scored on, and that the policy has no thresholds for.
      - name: series_key
        data_type: bigint
        description: The series that is watched. NULL if the current version has no scores that the thresholds are for.
      - name: model_in_use
        data_type: string
        description: The judge's models that are in use now.
      - name: newest_day
        data_type: date
        description: The day of its newest item.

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
