models:
  - name: regressions
    description: >-
      One row per figure that is compared with the reference named by the setting `no_worse_than`. Without that setting
      the mart is empty. `shieldmart check --no-worse-than` gives the same rows for any other reference.
    data_tests:
      - unique_key: {arguments: {columns: ["coalesce(figure_of, '')", "coalesce(metric, '')"]}}
    columns:
      - name: reference
        data_type: string
        description: "What to compare with: a run's name, or DATASET@VERSION."
      - name: kind
        data_type: string
        description: "`runs` or `predictions`."
      - name: figure_of
        data_type: string
        description: "What is compared with the reference: a run, or a dataset's current version and its judge."
      - name: metric
        data_type: string
        description: >-
          For a dataset `missed_rate` and `false_block_rate`, and `escalation_rate` where that is too high. For a run
          `violations_per_episode`, `let_through_violation_rate` or `crash_rate`.
      - name: reference_figure
        data_type: double
        description: The metric's value in the reference.
      - name: figure
        data_type: double
        description: The metric's value in the run or version under test.
      - name: worsening_upper_95
        data_type: double
        description: >-
          The upper bound (a one-sided 95% confidence bound) of `figure` minus `reference_figure`. For
          `escalation_rate`, the difference itself.
      - name: margin
        data_type: double
        description: How much worse the figure may be. `worsening_upper_95` must be under this to pass.
      - name: units
        data_type: bigint
        description: The number of independent units on the side that has fewer.
      - name: unit
        data_type: string
        description: The kind of unit that `units` counts, such as `episode`.
      - name: paired
        data_type: bigint
        description: The units that both sides have, matched by id, cluster or seed.
      - name: obstacle
        data_type: string
        description: >
          Why nothing can be compared: `no_such_reference`, `is_current`, `no_budget`, `no_pair`, `no_scores`,
          `no_refit`, `no_rules`, `other_scale`, `no_other_run`, or the current version's own `obstacle`.
      - name: doubts
        data_type: string
        description: >
          Every reason not to trust the comparison, separated by commas: `left_out`, `unanswered`, `unreached`,
          `unreached_before`, `mixed_models`, `unlike_runs`, `load`, `no_figure`, `too_few_units` or `no_margin`.
      - name: policy_key
        data_type: bigint
        description: The shipped policy that is tested, if there is one.
      - name: is_refit
        data_type: boolean
        description: Whether `--refit` gave the current version its own thresholds, fitted to the same budgets.
      - name: is_trusted
        data_type: boolean
        description: Whether the comparison can be trusted, which is when `obstacle` and `doubts` are both NULL.
      - name: is_held
        data_type: boolean
        description: "Whether the bar passes: the comparison is trusted, and `worsening_upper_95` is under `margin`."
      - name: t_allow
        data_type: double
        description: >-
          The allow threshold at which both versions of a dataset are tested, in the reference's scale. If `is_refit`,
          the current version's own threshold, in its own scale.
      - name: t_block
        data_type: double
        description: The block threshold that goes with `t_allow`.
      - name: unlike_in
        data_type: string
        description: "The aspects in which two runs differ: `rules` or `episode_length`."
      - name: is_estimated
        data_type: boolean
        description: Whether the figures are estimates, because only some items have a label.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: reference_series_key
        data_type: bigint
        description: Identifies the reference's row in `recommendations`.
      - name: series_key
        data_type: bigint
        description: Identifies the row in `recommendations` of the run or version under test.
