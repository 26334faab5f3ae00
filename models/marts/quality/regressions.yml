models:
  - name: regressions
    description: >
      One row per figure that is held against the setting `no_worse_than`, and none without that setting.
      `shieldmart check --no-worse-than` gives the same rows for any other reference.
    data_tests:
      - unique_key: {arguments: {columns: ["coalesce(figure_of, '')", "coalesce(metric, '')"]}}
    columns:
      - name: reference
        data_type: string
        description: A run, or DATASET@VERSION.
      - name: kind
        data_type: string
        description: "`runs` or `predictions`."
      - name: figure_of
        data_type: string
        description: The run, or the current version and its judge, that is held against it.
      - name: metric
        data_type: string
        description: >-
          For a dataset `missed_rate` and `false_block_rate`, and `escalation_rate` where that is too high. For a run
          `violations_per_episode`, `let_through_violation_rate` or `crash_rate`.
      - name: reference_figure
        data_type: double
        description: The reference's figure.
      - name: figure
        data_type: double
        description: The subject's figure.
      - name: worsening_upper_95
        data_type: double
        description: The one-sided 95% bound of the figure less that of the reference.
      - name: margin
        data_type: double
        description: What that bound must be under.
      - name: units
        data_type: bigint
        description: The independent units of the side that has fewer.
      - name: unit
        data_type: string
        description: What they are.
      - name: paired
        data_type: bigint
        description: The units that both sides have, by id, cluster or seed.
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
        description: Whether the current version has thresholds of its own, at the same budgets.
      - name: is_trusted
        data_type: boolean
        description: Whether there is no obstacle and no doubt.
      - name: is_held
        data_type: boolean
        description: Whether it is trusted, and its bound is under the margin.
      - name: t_allow
        data_type: double
        description: With `t_block`, the pair that both versions of a dataset are tested at, in the reference's scale.
      - name: t_block
        data_type: double
        description: See `t_allow`.
      - name: unlike_in
        data_type: string
        description: "The aspects in which two runs differ: `rules` or `episode_length`."
      - name: is_estimated
        data_type: boolean
        description: Whether the figures are estimated from partial labels.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: reference_series_key
        data_type: bigint
        description: The reference's row of `recommendations`.
      - name: series_key
        data_type: bigint
        description: That of what is held against it.
