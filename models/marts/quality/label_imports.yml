models:
  - name: label_imports
    description: One row per imported file of labels. Every version stays in use until it is retired.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version]}}
    columns:
      - name: subject
        data_type: string
        description: The file's name.
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: labels
        data_type: bigint
        description: Labels in the file.
      - name: unmatched
        data_type: bigint
        description: >-
          Labels that so far match nothing: no row of a dataset, no line of a rubric, and no check that lacks ground
          truth.
