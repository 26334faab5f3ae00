models:
  - name: int_labels
    description: One row per label that is not retired.
