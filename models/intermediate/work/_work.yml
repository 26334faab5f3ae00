models:
  - name: int_folders
    description: >
      One row per run, version or file of labels, with a fingerprint of its records and of whether it was withdrawn.
    config: {meta: {grain: [folder_key]}}
  - name: int_batch_labels
    description: One row per batch, with a fingerprint of its rows and of their final labels.
    config: {meta: {grain: [batch_key]}}
  - name: int_batches
    description: >-
      One row per import or append of predictions, and per run, with a fingerprint of everything that its counts depend
      on.
    config: {meta: {grain: [batch_key]}}
  - name: int_folder_inputs
    description: >-
      One row per run or version that can be labelled, with a fingerprint of its records and of the labels and policies
      that may apply to it.
    config: {meta: {grain: [folder_key]}}
