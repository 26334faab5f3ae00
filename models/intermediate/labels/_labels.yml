models:
  - name: int_labels
    description: One row per label that is not retired.
  - name: int_addressed_labels
    description: Those that name an item of a dataset, with the version that they are about.
