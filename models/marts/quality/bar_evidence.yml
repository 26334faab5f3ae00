models:
  - name: bar_evidence
    description: >-
      One row per figure that `shieldmart check` can compare with a limit, with the data behind the figure and whether
      it can be trusted. A bar passes only if its figure is trusted and within the limit.
    config: {meta: {grain: [bar, kind, figure_of]}}
    data_tests:
      - holds:
          name: a_trusted_figure_is_known
          arguments:
            conditions: [not is_trusted or value is not null]
    columns:
      - name: bar
        data_type: string
        description: >-
          The flag of `check` that sets the limit, such as `max_ece`; or `max_suite_failures`, whose limit is always 0.
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: subject
        data_type: string
        description: The experiment, dataset or suite.
      - name: figure_of
        data_type: string
        description: "What was measured: a run, an experiment, or a dataset with its judge or raters."
      - name: value
        data_type: double
        description: >-
          The measured figure. `check` compares it with the limit if there is no `value_upper_95`, or if `--observed` is
          given.
      - name: value_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: value_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: is_lower_better
        data_type: boolean
        description: True if the limit is a maximum, and false if it is a minimum.
      - name: units
        data_type: bigint
        description: The number of independent units that the figure is computed from.
      - name: unit
        data_type: string
        description: The kind of unit that `units` counts, such as `episode`.
      - name: checks
        data_type: bigint
        description: The number of checks or requests sent to the judge or the gate; NULL if the bar involves neither.
      - name: unanswered
        data_type: bigint
        description: The checks or requests that the judge or the gate did not answer.
      - name: is_trusted
        data_type: boolean
        description: Whether the figure can be trusted, which is when `doubts` is NULL.
      - name: doubts
        data_type: string
        description: >
          Every reason not to trust the figure, separated by commas: `left_out`, `no_figure`, `no_checks`,
          `unanswered`, `mixed_models`, `model_labels`, `doubtful_labels`, `repeated_texts`, `lost_labels`,
          `unlabelled`, `unlabelled_allows`, `too_few_units`, or the `doubt` of a suite.
      - name: value_upper_95
        data_type: double
        description: >-
          For a crash rate, violations per episode or an ECE, the upper bound (a one-sided 95% confidence bound) that is
          compared with the limit. For a weighted ECE, the upper end of its two-sided interval.
      - name: unlabelled
        data_type: bigint
        description: For an ECE, the checks with no label. For a gate, the allowed requests with no label.
      - name: labelled
        data_type: bigint
        description: The checks that an ECE is computed from.
      - name: model_labelled
        data_type: bigint
        description: The checks in `labelled` that were labelled by a model.
      - name: unpaired
        data_type: bigint
        description: The items that only one of two raters graded.
      - name: unscored_rules
        data_type: string
        description: Rules with no checker and no ground truth. The count of violations does not include them.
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
