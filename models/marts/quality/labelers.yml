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
        description: Whether its labels are model-made, and so count in no rate or bound.
      - name: classed_by
        data_type: string
        description: "`settings`, `import` for `--labelers`, `built_in`, or `name` for one that was stored without that flag."
      - name: labels
        data_type: bigint
        description: Its labels that are not retired.
