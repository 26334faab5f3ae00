models:
  - name: bar_evidence
    description: >-
      One row per figure that `shieldmart check` can hold against a limit, with what it rests on and whether it can
      be trusted. A bar holds only where the figure is trusted and within the limit.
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
      - name: experiment
        data_type: string
        description: The experiment of a run or a pool; NULL for a dataset.
      - name: subject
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
      - name: reason
        data_type: string
        description: Every reason why the figure cannot be trusted; NULL if it can.
      - name: caveat
        data_type: string
        description: What a reader should know even of a trusted figure.
      - name: dataset
        data_type: string
        description: The dataset or suite; NULL for a run or a pool.
      - name: value_upper_95
        data_type: double
        description: Of a crash rate, violations or an ECE, the one-sided 95% bound that is compared with the limit.
