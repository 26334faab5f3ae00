models:
  - name: rater_agreement
    description: One row per dataset version, criterion and pair of raters.
    data_tests:
      - unique_key: {arguments: {columns: [dataset, version, criterion, rater_a, rater_b]}}
    columns:
      - name: dataset
        data_type: string
        description: '{{ doc("dataset") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: criterion
        data_type: string
        description: What was graded; `(all)` where the import named no such column.
      - name: rater_a
        data_type: string
        description: The column that sorts first.
      - name: rater_b
        data_type: string
        description: The other column.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: items
        data_type: bigint
        description: Items that both graded.
      - name: unpaired
        data_type: bigint
        description: Items that only one of them graded.
      - name: agreements
        data_type: bigint
        description: Items given the same grade.
      - name: agreement
        data_type: double
        description: Agreements over items.
      - name: cohens_kappa
        data_type: double
        description: Agreement beyond chance, unweighted; NULL where it is undefined.
      - name: kappa_reason
        data_type: string
        description: Why it is undefined.
      - name: meets_bar
        data_type: boolean
        description: Whether agreement and items reach the settings `rater_min_agreement` and `rater_min_items`.
      - name: grades_only_a
        data_type: string
        description: Grades that only this rater uses. They are usually dirty labels.
      - name: grades_only_b
        data_type: string
        description: Grades that only this rater uses. They are usually dirty labels.
      - name: has_enough_items
        data_type: boolean
        description: Whether both graded at least as many items as the setting `rater_min_items` asks.
      - name: agreement_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: agreement_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'

unit_tests:
  - name: kappa_is_agreement_beyond_chance_and_undefined_for_one_grade
    model: rater_agreement
    given:
      - input: ref('stg_ratings')
        format: csv
        rows: |
          folder_key,criterion,line,rater,grade
          1,x,1,a,good
          1,x,1,b,good
          1,x,2,a,good
          1,x,2,b,bad
          1,x,3,a,bad
          1,x,3,b,bad
          1,x,4,a,bad
          1,x,4,b,bad
          1,x,5,a,god
          1,x,5,b,
          1,y,6,a,good
          1,y,6,b,good
      - input: ref('int_datasets')
        rows: [{folder_key: 1, is_retired: false}]
    expect:
      format: csv
      rows: |
        criterion,items,unpaired,agreement,cohens_kappa,kappa_reason,grades_only_a,meets_bar
        x,4,1,0.75,0.5,,god,false
        y,1,0,1,,both raters always give one same grade,,false

  - name: agreement_exactly_on_the_bar_meets_it
    model: rater_agreement
    overrides:
      vars: {rater_min_agreement: 0.5, rater_min_items: 2}
    given:
      - input: ref('stg_ratings')
        format: csv
        rows: |
          folder_key,line,rater,grade
          1,1,a,good
          1,1,b,good
          1,2,a,good
          1,2,b,bad
      - input: ref('int_datasets')
        rows: [{folder_key: 1, is_retired: false}]
    expect:
      rows: [{items: 2, agreement: 0.5, meets_bar: true}]
