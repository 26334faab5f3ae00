models:
  - name: int_labelers
    description: One row per labeler, with whether it is a model. The settings outrank the import, and that the name.
  - name: int_labels
    description: One row per label that is not retired.
  - name: int_addressed_labels
    description: One row per label that names an item of a dataset, with the version that it is about.
  - name: int_lost_labels
    description: One row per line of a file of labels that could not be read, and that no later label has mended.
