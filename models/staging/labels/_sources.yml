version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: Labels for checks that have no ground truth, and for rows of predictions.
    tables:
      - name: labels
        description: >-
          One row per label. A label identifies what it is about by `label_key`, by a check's episode, step, action and
          rule, or by `item_id`.
        config: {meta: {kind: labels}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: label_key, data_type: string}
          - {name: run_name, data_type: string, description: Optional; narrows an episode id to one run.}
          - {name: episode_id, data_type: string}
          - {name: step, data_type: int}
          - {name: action, data_type: string}
          - {name: rule_text, data_type: string}
          - {name: label, data_type: boolean, description: True is a violation.}
          - {name: labeler, data_type: string}
          - {name: labelled_at, data_type: timestamp}
          - name: subject_name
            data_type: string
            description: With `item_id`, the dataset or run that holds the item.
            config: {meta: {since: 2}}
          - name: subject_version
            data_type: string
            description: The dataset's version. NULL means the version that was current when the label was imported.
            config: {meta: {since: 2}}
          - {name: item_id, data_type: string, config: {meta: {since: 2}}}
          - name: p
            data_type: double
            description: The model's probability of a violation, which `autolabel` stores in place of `label`.
            config: {meta: {since: 2}}
          - {name: model, data_type: string, description: The model that gave `p`., config: {meta: {since: 2}}}
          - name: erased_action
            data_type: string
            description: >-
              The placeholder that `shieldmart forget` put in place of `action` in a run, so that the label still
              matches.
            config: {meta: {since: 3}}
          - name: is_ruling
            data_type: boolean
            description: >-
              True for a label from `import labels --ruling`, or a correction in the browser. A ruling overrides the
              votes.
            config: {meta: {since: 3}}

      - name: labelers
        description: One row per labeler of an imported file.
        config: {meta: {kind: labels, since: 3}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: labeler, data_type: string, description: In lower case.}
          - name: is_model
            data_type: boolean
            description: Whether the user declared the labeler to be a model. NULL if it was never declared.
