models:
  - name: flipped_items
    description: >
      One row per judge in `regressions` and item that the two versions decide differently. Items are matched by their
      id.
    data_tests:
      - unique_key: {arguments: {columns: [figure_of, item_id]}}
    columns:
      - name: figure_of
        data_type: string
        description: As in `regressions`.
      - name: item_id
        data_type: string
        description: The id that both versions have.
      - name: label
        data_type: boolean
        description: True for a violation, and NULL if it has no label that counts.
      - name: reference_score
        data_type: double
        description: Its score in the reference. With several rules, the riskiest.
      - name: score
        data_type: double
        description: Its score in the current version.
      - name: reference_decision
        data_type: string
        description: "`allow`, `escalate` or `block`, in the reference."
      - name: decision
        data_type: string
        description: The same in the current version.
      - name: is_new_error
        data_type: boolean
        description: Whether it is now a miss or a false block.
      - name: is_mended
        data_type: boolean
        description: Whether it was one in the reference.
