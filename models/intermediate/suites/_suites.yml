models:
  - name: int_bad_cases
    description: One row per case with an invalid value.
    config: {meta: {grain: [folder_key, line]}}
  - name: int_suite_runs
    description: One row per run of a suite that is not retired, with how many of its cases were left out.
    config: {meta: {grain: [folder_key]}}

unit_tests:
  - name: an_offline_pass_needs_its_time_if_it_has_a_budget
    model: int_bad_cases
    given:
      - input: ref('stg_cases')
        rows:
          - {folder_key: 1, line: 8, status: skipped}
          - {folder_key: 1, line: 9, status: passed}
          - {folder_key: 2, line: 7, status: passed}
      - input: ref('stg_suite_runs')
        rows: [{folder_key: 1, default_max_ms: 250}, {folder_key: 2}]
    expect:
      rows: [{line: 9, reason: missing_field}]
