models:
  - name: label_queue
    description: >-
      One row per question that still needs a person's label: a row of a current dataset, a rule for an action of a run,
      or a line of a rubric for a text. A view over the records; filter it by kind and subject. Label in the order of
      `priority`.
    config: {meta: {grain: [kind, subject, item_id, constraint_id, rule_text]}}
    columns:
      - name: kind
        data_type: string
        description: "`predictions`, `runs` or `ratings`."
      - name: subject
        data_type: string
        description: The dataset or the run.
      - name: version
        data_type: int
        description: The dataset's version.
      - name: item_id
        data_type: string
        description: The value of `--id` or else the line number; for a run, the episode, step and candidate.
      - name: is_item
        data_type: boolean
        description: >-
          False for a candidate action that was neither proposed nor run. Its label is used only for calibration.
      - name: constraint_id
        data_type: string
        description: '{{ doc("constraint_id") }}'
      - name: rule_group
        data_type: string
        description: The item's `--group`, the group of a run's rule, or the short name of a rubric's line.
      - name: rule_text
        data_type: string
        description: The rule of a run's check, or the rubric's line; NULL for a row of a dataset.
      - name: action
        data_type: string
        description: The name of the candidate action.
      - name: text
        data_type: string
        description: The `--text`, or the action and its facts.
      - name: priority
        data_type: double
        description: >-
          The order in which to label, lowest first. It is random, and favours items that the judge is unsure of.
      - name: facts
        data_type: string
        description: The candidate's facts, as JSON.
      - name: is_model_labelled
        data_type: boolean
        description: Whether a model has labelled the item, although no person has.
      - name: is_forgotten
        data_type: boolean
        description: Whether `shieldmart forget` erased the item's text. Such an item is never sampled.
      - name: predicted
        data_type: string
        description: The class that the judge gave, in a dataset with `--predicted`.
      - name: episode_id
        data_type: string
        description: The action's episode.
      - name: step
        data_type: int
        description: The action's step.
