models:
  - name: int_bad_cases
    description: One row per case with a value that cannot be right.
  - name: int_suite_runs
    description: One row per run of a suite that is not retired, with how many of its cases were left out.

unit_tests:
  - name: an_offline_pass_needs_its_time
    model: int_bad_cases
    given:
      - input: ref('stg_cases')
        rows: [{line: 8, status: skipped}, {line: 9, status: passed}]
    expect:
      rows: [{line: 9, reason: missing_field}]
