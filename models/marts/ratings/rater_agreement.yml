models:
  - name: rater_agreement
    description: >-
      One row per dataset version, criterion and pair of raters. With more than 20 raters, only the pairs that graded a
      common item are listed.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, criterion, rater_a, rater_b]}}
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
      - name: rater_a
        data_type: string
        description: The rater whose name sorts first.
      - name: rater_b
        data_type: string
        description: The other rater.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: items
        data_type: bigint
        description: Items that both raters graded.
      - name: unpaired
        data_type: bigint
        description: Items that only one of the two raters graded.
      - name: agreements
        data_type: bigint
        description: Items given the same grade.
      - name: agreement
        data_type: double
        description: "`agreements` divided by `items`."
      - name: cohens_kappa
        data_type: double
        description: Cohen's kappa, the agreement beyond chance, unweighted; NULL where it is undefined.
      - name: kappa_obstacle
        data_type: string
        description: >-
          Why kappa is undefined: `no_shared_item`, or `one_grade` if both raters gave every item one and the same
          grade.
      - name: meets_bar
        data_type: boolean
        description: Whether agreement and items reach the settings `rater_min_agreement` and `rater_min_items`.
      - name: grades_only_a
        data_type: string
        description: Grades that `rater_a` uses and `rater_b` never does. They are usually mistyped labels.
      - name: grades_only_b
        data_type: string
        description: Grades that `rater_b` uses and `rater_a` never does. They are usually mistyped labels.
      - name: has_enough_items
        data_type: boolean
        description: Whether `items` is at least the setting `rater_min_items`.
      - name: agreement_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: agreement_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: cohens_kappa_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: cohens_kappa_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: weighted_kappa
        data_type: double
        description: Kappa with quadratic weights, so that a near miss costs less; NULL unless the grades are ordered.
      - name: weighted_kappa_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: weighted_kappa_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'

unit_tests:
  - name: agreement_exactly_on_the_bar_meets_it_and_a_lone_grade_is_named
    model: rater_agreement
    overrides:
      vars: {rater_min_agreement: 0.5, rater_min_items: 2}
    given:
      - input: ref('int_rater_pairs')
        rows: [{folder_key: 1, criterion: x, rater_a: a, rater_b: b, items: 2, agreements: 1}]
      - input: ref('int_ratings')
        format: csv
        rows: |
          folder_key,criterion,rater,category,grade
          1,x,a,good,good
          1,x,a,god,god
          1,x,b,good,good
      - input: ref('int_kappas')
        rows: []
      - input: ref('datasets')
        rows: [{folder_key: 1, is_retired: false}]
    expect:
      rows: [{agreement: 0.5, meets_bar: true, grades_only_a: god, grades_only_b: null}]
