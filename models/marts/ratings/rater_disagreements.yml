models:
  - name: rater_disagreements
    description: >
      One row per item, criterion and pair of raters who graded it differently. A rubric's judge is a rater too. A view
      over the records; filter it by subject.
    config: {meta: {grain: [subject, version, criterion, rater_a, rater_b, item_id]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: criterion
        data_type: string
        description: What was graded; `(all)` where the import named no such column.
      - name: rater_a
        data_type: string
        description: The rater whose name sorts first.
      - name: rater_b
        data_type: string
        description: The other rater.
      - name: item_id
        data_type: string
        description: The item's id.
      - name: grade_a
        data_type: string
        description: The first rater's grade. On a rubric, 1 is a pass and 0 a failure.
      - name: grade_b
        data_type: string
        description: The other rater's grade.
      - name: rule_text
        data_type: string
        description: The rubric's line; NULL for imported grades.
      - name: text
        data_type: string
        description: The text that the rubric was applied to.
