models:
  - name: item_labels
    description: >-
      One row per labelled row of a dataset, labelled check of a run and graded line of a rubric, with its final label
      and the votes behind it. A check with ground truth is never labelled, and is in `episode_checks`.
    config: {meta: {grain: [kind, subject, version, item_id, rule_text]}}
    columns:
      - name: kind
        data_type: string
        description: "`predictions`, `runs`, or `ratings` for a rubric."
      - name: subject
        data_type: string
        description: The dataset or the run.
      - name: version
        data_type: int
        description: The dataset's version; NULL for a run.
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: item_id
        data_type: string
        description: The `id` by which a file of labels names the item.
      - name: rule_text
        data_type: string
        description: The rule of a check, or the rubric's line; NULL for a row of a dataset.
      - name: label
        data_type: boolean
        description: The final label, after votes and rulings. True is a violation.
      - name: labeler
        data_type: string
        description: >-
          Who made the ruling, or else the last labeler to vote for this label. `imported` means that the label came in
          the dataset's own file.
      - name: is_model_labelled
        data_type: boolean
        description: Whether a model gave the label. No rate or bound uses such a label.
      - name: is_carried_over
        data_type: boolean
        description: Whether the label was given for another version or run.
      - name: is_ruled
        data_type: boolean
        description: Whether the label is a ruling, which overrides the votes.
      - name: votes
        data_type: bigint
        description: How many labelers voted. A label in the dataset's own file is not a vote.
      - name: violation_votes
        data_type: bigint
        description: How many labelers voted that the item is a violation.
      - name: voters
        data_type: string
        description: The labelers who voted, separated by commas.
      - name: violation_voters
        data_type: string
        description: The labelers who voted that the item is a violation.
      - name: is_disputed
        data_type: boolean
        description: Whether the votes differ and no ruling has settled the disagreement.
      - name: text
        data_type: string
        description: The `--text`, or the action and its facts.
