models:
  - name: left_out
    description: One row per run or dataset version that has problems, with how much of it is left out.
    data_tests:
      - unique_key: {arguments: {columns: [kind, subject, version]}}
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
      - name: problems
        data_type: bigint
        description: The number of its problems, which `data_quality` lists.
      - name: episodes_left_out
        data_type: bigint
        description: Episodes with a problem.
      - name: rows_left_out
        data_type: bigint
        description: Lines with a problem that belong to no episode.
      - name: reasons
        data_type: string
        description: The kinds of problem, sorted.
