models:
  - name: label_imports
    description: One row per imported file of labels. Every version applies until it is retired.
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
        description: Those that name no row of a dataset, and no check without ground truth, so far.
