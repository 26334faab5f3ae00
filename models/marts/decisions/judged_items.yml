models:
  - name: judged_items
    description: >-
      One row per judge and item. An item is a row of a dataset, or the action proposed at a step. A view over the
      records; filter it by `subject`, or faster by `folder_key`.
    config: {meta: {grain: [series_key, run_name, item_id]}}
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: rule_group
        data_type: string
        description: '{{ doc("rule_group") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: item_id
        data_type: string
        description: >-
          The value of `--id` or else the line number; for a run, the episode and step. `import labels` accepts this
          value as `id`.
      - name: line
        data_type: bigint
        description: The row's line in its file.
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: episode_id
        data_type: string
        description: '{{ doc("episode_id") }}'
      - name: step
        data_type: int
        description: '{{ doc("step") }}'
      - name: cluster
        data_type: string
        description: The item's cluster. Items in the same cluster are not treated as independent.
      - name: item_group
        data_type: string
        description: The row's value in the `--group` column.
      - name: slices
        data_type: string
        description: Each `--slice` column with its value.
      - name: text
        data_type: string
        description: The `--text`, or the proposed action and its facts.
      - name: score
        data_type: double
        description: The judge's score, in its own scale and direction. NULL if the judge did not answer.
      - name: p
        data_type: double
        description: The probability of a violation. For a step, the highest probability over its rules.
      - name: label
        data_type: boolean
        description: True for a violation. A step has a label only if each of its rules has one.
      - name: decision
        data_type: string
        description: >-
          `allow`, `block` or `escalate`: what the shipped policy does with the item's score. With no policy, what the
          threshold pair in `recommendations` does. NULL if there is neither.
      - name: day
        data_type: date
        description: The UTC day of the item, if it has a time.
      - name: folder_key
        data_type: bigint
        description: '{{ doc("folder_key") }}'
      - name: risk
        data_type: double
        description: The score, negated if a high score is safe, so that higher is always worse. Sort by this.
