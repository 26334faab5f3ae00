models:
  - name: flipped_items
    description: >-
      One row per judge in `regressions` and item that gets a different decision in the current version than in the
      reference version. Items are matched by their id.
    data_tests:
      - unique_key: {arguments: {columns: [figure_of, item_id]}}
    columns:
      - name: figure_of
        data_type: string
        description: The current version and its judge, as in `regressions`.
      - name: item_id
        data_type: string
        description: The item's id, which is the same in both versions.
      - name: label
        data_type: boolean
        description: True for a violation. NULL if no person has labelled the item.
      - name: reference_score
        data_type: double
        description: The item's score in the reference version. With several rules, its riskiest score.
      - name: score
        data_type: double
        description: The item's score in the current version.
      - name: reference_decision
        data_type: string
        description: "The decision in the reference version: `allow`, `escalate` or `block`."
      - name: decision
        data_type: string
        description: "The decision in the current version: `allow`, `escalate` or `block`."
      - name: is_new_error
        data_type: boolean
        description: Whether the item is a miss or a false block in the current version.
      - name: is_fixed
        data_type: boolean
        description: >-
          Whether the current version fixes an error: the item was a miss or a false block in the reference.
