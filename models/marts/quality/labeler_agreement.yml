models:
  - name: labeler_agreement
    description: >-
      One row per dataset version or run, and pair of people who have voted on the same items. Rulings are not counted
      as votes. For a rubric, see `rater_agreement`.
    config: {meta: {grain: [kind, subject, version, labeler_a, labeler_b]}}
    columns:
      - name: kind
        data_type: string
        description: "`predictions` or `runs`."
      - name: subject
        data_type: string
        description: The dataset or the run.
      - name: version
        data_type: int
        description: The dataset's version; NULL for a run.
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: labeler_a
        data_type: string
        description: The person whose name sorts first, in lower case.
      - name: labeler_b
        data_type: string
        description: The other person.
      - name: items
        data_type: bigint
        description: Items that both people labelled. In a run, each rule of an action counts as an item.
      - name: agreements
        data_type: bigint
        description: Items that both people gave the same label.
      - name: agreement
        data_type: double
        description: "`agreements` divided by `items`."
      - name: agreement_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: agreement_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: cohens_kappa
        data_type: double
        description: >-
          Cohen's kappa, the agreement beyond chance; NULL if both people gave every item one and the same label.
      - name: cohens_kappa_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: cohens_kappa_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
