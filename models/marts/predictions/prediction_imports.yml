models:
  - name: prediction_imports
    description: >-
      One row per version of a predictions dataset, with how its file was interpreted. In every other mart, p is the
      probability of a violation and a true label is a violation.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: scale
        data_type: string
        description: "The scale of the file's scores: `probability`, `percent`, `logit` or `score`."
      - name: is_high_safe
        data_type: boolean
        description: Whether, in the file, a high score and a true label meant that the item is clean.
      - name: doubtful_labels
        data_type: string
        description: >-
          Only for a version stored in record format 2: the label values that the import assumed to mean false, if there
          were several.
      - name: label_conflicts
        data_type: bigint
        description: >-
          Items whose label in this version contradicts a label carried over from another version. This version's label
          is the one that is used.
