models:
  - name: suite_scores
    description: One row per run of a suite and type of case.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, type]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: type
        data_type: string
        description: The kind of case.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: passed
        data_type: bigint
        description: Cases that passed.
      - name: total
        data_type: bigint
        description: '{{ doc("total") }}'
      - name: skipped
        data_type: bigint
        description: Cases that were skipped.
      - name: live_passed
        data_type: bigint
        description: Live cases that passed.
      - name: live_total
        data_type: bigint
        description: Live cases that were not skipped.
      - name: pass_rate
        data_type: double
        description: "`passed` divided by `total`."
      - name: live_pass_rate
        data_type: double
        description: "`live_passed` divided by `live_total`."
      - name: live_bar
        data_type: double
        description: The live pass rate that the type must reach.
      - name: is_under_bar
        data_type: boolean
        description: Whether `live_pass_rate` is under `live_bar`; NULL if no live case ran.

unit_tests:
  - name: live_cases_pass_by_rate_and_an_unlisted_type_must_pass_whole
    model: suite_scores
    given:
      - input: ref('suite_cases')
        format: csv
        rows: |
          type,mode,status
          listed,live,passed
          listed,live,failed
          listed,live,skipped
          listed,offline,failed
          other,live,passed
          other,live,failed
      - input: ref('stg_live_pass_bars')
        rows: [{type: listed, min_pass_rate: 0.5}]
    expect:
      rows: [{type: listed, total: 3, is_under_bar: false}, {type: other, total: 2, is_under_bar: true}]
