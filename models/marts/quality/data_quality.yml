models:
  - name: data_quality
    description: >-
      One row per problem found in the records. The affected episode, or in a flat file the affected row, is left out of
      the metrics.
    data_tests:
      - unique_key: {arguments: {columns: [kind, subject, version, problem_number]}}
    columns:
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: problem_number
        data_type: bigint
        description: Numbers the problems of one run or dataset version from 1, in file and line order.
      - name: episode_id
        data_type: string
        description: The episode that is left out; NULL for a row of a flat file.
      - name: seed
        data_type: bigint
        description: '{{ doc("seed") }}'
      - name: file
        data_type: string
        description: The imported file; NULL for records that were not imported.
      - name: line
        data_type: bigint
        description: The line in that file, from 1. In a Parquet file, the row.
      - name: reason
        data_type: string
        description: The kind of problem, such as `malformed_line` or `missing_step`.
      - name: detail
        data_type: string
        description: What was found.
