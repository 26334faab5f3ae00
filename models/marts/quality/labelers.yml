models:
  - name: labelers
    description: One row per labeler, with whether it counts as a person or as a model, and why.
    data_tests:
      - unique_key: {arguments: {columns: [labeler]}}
    columns:
      - name: labeler
        data_type: string
        description: The name, in lower case.
      - name: is_model
        data_type: boolean
        description: Whether the labeler is a model. No rate or bound uses a model's labels.
      - name: classed_by
        data_type: string
        description: >-
          What decided `is_model`: `settings`, `import` for the flag `--labelers`, `built_in` for `human` and
          `autolabel`, or `name` for a guess from the name of a labeler that was stored without that flag.
      - name: labels
        data_type: bigint
        description: The number of the labeler's labels that are not retired.
