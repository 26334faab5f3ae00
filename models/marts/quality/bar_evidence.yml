models:
  - name: bar_evidence
    description: >-
      One row per figure that `shieldmart check` can hold against a limit, with what it rests on and whether it can
      be trusted. A bar holds only where the figure is trusted and within the limit.
    config: {meta: {grain: [bar, kind, figure_of]}}
    data_tests:
      - holds:
          name: a_trusted_figure_is_known
          arguments:
            conditions: [not is_trusted or value is not null]
    columns:
      - name: bar
        data_type: string
        description: The flag of `check`, such as `max_ece`; or `max_suite_failures`, whose limit is always 0.
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: subject
        data_type: string
        description: The experiment, dataset or suite.
      - name: figure_of
        data_type: string
        description: What the figure is of. A run, an experiment, or a dataset with its judge or raters.
      - name: value
        data_type: double
        description: The figure itself. It is compared with the limit where there is no `value_upper_95`, and with `--observed`.
      - name: value_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: value_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: is_lower_better
        data_type: boolean
        description: Whether the limit is the most that the figure may be, and not the least.
      - name: units
        data_type: bigint
        description: How many independent units the figure rests on.
      - name: unit
        data_type: string
        description: What one of those is, such as `episode`.
      - name: checks
        data_type: bigint
        description: What the judge or the gate was asked; NULL where there is neither.
      - name: unanswered
        data_type: bigint
        description: Those that it did not answer.
      - name: is_trusted
        data_type: boolean
        description: Whether there is no reason against the figure.
      - name: doubts
        data_type: string
        description: >
          Every reason not to trust the figure, separated by commas: `left_out`, `no_figure`, `no_checks`,
          `unanswered`, `mixed_models`, `model_labels`, `doubtful_labels`, `repeated_texts`, `lost_labels`,
          `unlabelled`, `unlabelled_allows`, `too_few_units`, or the `doubt` of a suite.
      - name: value_upper_95
        data_type: double
        description: Of a crash rate, violations or an ECE, the one-sided 95% bound that is compared with the limit.
      - name: unlabelled
        data_type: bigint
        description: The checks of an ECE, or a gate's allows, that lack a label.
      - name: labelled
        data_type: bigint
        description: The checks that an ECE is computed from.
      - name: model_labelled
        data_type: bigint
        description: Those of them whose label a model made.
      - name: unpaired
        data_type: bigint
        description: The items that only one of two raters graded.
      - name: unscored_rules
        data_type: string
        description: The rules that nothing scores, which the violations leave out.
      - name: left_out_of
        data_type: string
        description: The run or dataset from which corrupt records were left out.
      - name: is_estimated
        data_type: boolean
        description: Whether an ECE is the estimate from weighted labels.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: is_scripted
        data_type: boolean
        description: Whether a gate's answers are a scripted fixture.
