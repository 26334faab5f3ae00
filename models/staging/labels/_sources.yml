version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: Labels for checks that have no ground truth, and for rows of predictions.
    tables:
      - name: labels
        description: One row per label. It has a key, or else names its check or its item.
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
            description: The dataset's version. NULL is the one that was current.
            config: {meta: {since: 2}}
          - {name: item_id, data_type: string, config: {meta: {since: 2}}}
          - name: p
            data_type: double
            description: From `autolabel`, in place of `label`. The model's probability of a violation.
            config: {meta: {since: 2}}
          - {name: model, data_type: string, description: The model that gave `p`., config: {meta: {since: 2}}}
          - name: erased_action
            data_type: string
            description: What `shieldmart forget` has put in place of `action` in some run.
            config: {meta: {since: 3}}
          - name: is_ruling
            data_type: boolean
            description: From `import labels --ruling`, or a correction in the browser. It outranks the votes.
            config: {meta: {since: 3}}

      - name: labelers
        description: One row per labeler of an imported file.
        config: {meta: {kind: labels, since: 3}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: labeler, data_type: string, description: In lower case.}
          - {name: is_model, data_type: boolean, description: As the user declared it. NULL if that was never asked.}
