models:
  - name: prediction_imports
    description: >
      One row per version of a predictions dataset, on how its file was read. In every other mart, p is the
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
        description: What the file's scores were, of `probability`, `percent`, `logit` and `score`.
      - name: is_high_safe
        data_type: boolean
        description: Whether a high score and a true label meant that the item is fine.
      - name: doubtful_labels
        data_type: string
        description: In format 2, the values that were assumed to be false labels, if there were several.
      - name: label_conflicts
        data_type: bigint
        description: Items whose label in this version contradicts one carried over from another. This version's counts.
