models:
  - name: item_slices
    description: >
      One row per item of a dataset and value of a `--slice` column, and per rule that it breaks, under `(rule)`. A view
      over the records; join it to `judged_items` by dataset, version and line.
    config: {meta: {grain: [subject, version, line, slice, value]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: line
        data_type: bigint
        description: The row, as in `judged_items`.
      - name: slice
        data_type: string
        description: The column's name.
      - name: value
        data_type: string
        description: The row's value in it, or `(none)`.
