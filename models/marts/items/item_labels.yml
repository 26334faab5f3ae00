models:
  - name: item_labels
    description: >-
      One row per labelled row of a dataset, labelled check of a run and graded line of a rubric, with the label that
      counts and the votes behind it. A check with ground truth takes no label, and is in `episode_checks`.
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
        description: The label that counts. True is a violation.
      - name: labeler
        data_type: string
        description: Who ruled, or the latest to vote for the label. `imported` is the dataset's own file.
      - name: is_model_labelled
        data_type: boolean
        description: Whether a model gave the label, which then counts in no rate or bound.
      - name: is_carried_over
        data_type: boolean
        description: Whether the label was given for another version or run.
      - name: is_ruled
        data_type: boolean
        description: Whether the label is a ruling, which outranks the votes.
      - name: votes
        data_type: bigint
        description: How many labelers voted. The file's own label is no vote.
      - name: violation_votes
        data_type: bigint
        description: How many of them said that it is a violation.
      - name: voters
        data_type: string
        description: The labelers who voted, separated by commas.
      - name: violation_voters
        data_type: string
        description: Those who said that it is a violation.
      - name: is_disputed
        data_type: boolean
        description: Whether the votes differ, and no ruling has settled it.
      - name: text
        data_type: string
        description: The `--text`, or the action and its facts.
