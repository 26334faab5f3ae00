models:
  - name: rater_panels
    description: >-
      One row per dataset version and criterion, with the agreement among all of its raters. A rater may skip any item.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, criterion]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: criterion
        data_type: string
        description: What was graded; `(all)` where the import named no such column.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: raters
        data_type: bigint
        description: Raters who gave a grade.
      - name: items
        data_type: bigint
        description: Items with two grades or more.
      - name: grades
        data_type: bigint
        description: The number of grades given to the items in `items`.
      - name: unpaired
        data_type: bigint
        description: Items with only one grade. They say nothing about agreement, and are left out of alpha.
      - name: krippendorff_alpha
        data_type: double
        description: >-
          Krippendorff's alpha, the agreement beyond chance, at the nominal level: any two different grades are equally
          far apart.
      - name: weighted_alpha
        data_type: double
        description: >-
          Krippendorff's alpha at the interval level: the distance between two grades is their squared difference. NULL
          unless the grades are ordered.
      - name: alpha_obstacle
        data_type: string
        description: "Why alpha is undefined: `no_shared_item`, or `one_grade` if every grade is the same."

unit_tests:
  - name: an_item_with_one_grade_is_no_part_of_alpha
    model: rater_panels
    given:
      - input: ref('int_ratings')
        format: csv
        rows: |
          folder_key,criterion,item,rater,category,level
          1,x,1,a,1,1
          1,x,1,b,2,2
          1,x,2,a,1,1
          1,x,2,c,2,2
          1,x,3,b,3,3
          1,x,3,c,3,3
          1,x,4,a,9,9
          1,x,4,b,,
      - input: ref('datasets')
        rows: [{folder_key: 1, is_retired: false}]
    expect:
      rows: [{raters: 3, items: 3, grades: 6, unpaired: 1}]
