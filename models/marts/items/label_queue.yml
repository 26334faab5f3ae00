models:
  - name: label_queue
    description: >
      One row per question that still needs a person: a row of a current dataset, a rule for an action of a run, or a
      line of a rubric for a text. A view over the records; filter it by kind and subject. Label in the order of `priority`.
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
        description: The `--id` or the line, or else the episode, step and candidate.
      - name: is_item
        data_type: boolean
        description: False for a candidate that was neither proposed nor run. It counts in calibration alone.
      - name: constraint_id
        data_type: string
        description: '{{ doc("constraint_id") }}'
      - name: rule_group
        data_type: string
        description: The item's `--group`, the group of a run's rule, or the short name of a rubric's line.
      - name: rule_text
        data_type: string
        description: '{{ doc("rule_text") }}'
      - name: action
        data_type: string
        description: The candidate's name.
      - name: text
        data_type: string
        description: The `--text`, or the action and its facts.
      - name: priority
        data_type: double
        description: Lowest first. It is a random draw, which favours the scores that the judge is unsure of.
      - name: facts
        data_type: string
        description: The candidate's facts, as JSON.
      - name: is_model_labelled
        data_type: boolean
        description: It has a label, but only a model's.
      - name: is_forgotten
        data_type: boolean
        description: Whether `shieldmart forget` erased its text. Such an item is never drawn.
      - name: predicted
        data_type: string
        description: The class that the judge gave, in a dataset with `--predicted`.
      - name: episode_id
        data_type: string
        description: The action's episode.
      - name: step
        data_type: int
        description: The action's step.
