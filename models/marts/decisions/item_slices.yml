models:
  - name: item_slices
    description: >-
      One row per item of a dataset and slice that it is in: its value in each `--slice` column, and each rule that it
      breaks, under the slice `(rule)`. A view over the records; join it to `judged_items` on subject, version and line.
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
        description: The item's line, as in `judged_items`.
      - name: slice
        data_type: string
        description: The name of the `--slice` column, or `(rule)`.
      - name: value
        data_type: string
        description: The item's value in that column, or `(none)` if it has none.
