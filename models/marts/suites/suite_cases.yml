models:
  - name: suite_cases
    description: One row per case of a run of a suite.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, case_id]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: case_id
        data_type: string
        description: The case's id.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: type
        data_type: string
        description: The kind of case.
      - name: mode
        data_type: string
        description: "`offline` or `live`."
      - name: status
        data_type: string
        description: "`passed`, `failed` or `skipped`. An offline case over its time limit has failed."
      - name: is_too_slow
        data_type: boolean
        description: Whether the case failed only because it exceeded its time limit.
      - name: elapsed_ms
        data_type: double
        description: How long the case took.
      - name: max_ms
        data_type: double
        description: The case's time limit; NULL for a live case.
      - name: cost_usd
        data_type: double
        description: What the case cost, as reported.
      - name: question
        data_type: string
        description: What the case asks.
      - name: expectation
        data_type: string
        description: What the case expects.
      - name: last_passed_version
        data_type: int
        description: The highest version among the earlier runs in which the case passed.
      - name: is_regressed
        data_type: boolean
        description: Whether the case fails in this run and passed in an earlier one.

unit_tests:
  - name: only_an_offline_case_fails_on_time
    model: suite_cases
    given:
      - input: ref('stg_cases')
        format: csv
        rows: |
          folder_key,case_id,mode,status,elapsed_ms,max_ms
          1,a,,passed,250,
          1,b,,passed,251,
          1,c,offline,passed,251,300
          1,d,live,passed,9000,
      - input: ref('int_suite_runs')
        rows: [{folder_key: 1, default_max_ms: 250}]
      - input: ref('int_bad_cases')
        rows: []
    expect:
      format: csv
      rows: |
        case_id,status
        a,passed
        b,failed
        c,passed
        d,passed
