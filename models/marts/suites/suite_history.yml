models:
  - name: suite_history
    description: One row per run of a suite, with the change from the last run of the same dataset hash and model.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: commit_id
        data_type: string
        description: The commit that was tested.
      - name: dataset_hash
        data_type: string
        description: Identifies the set of cases that the suite ran.
      - name: model
        data_type: string
        description: The model that was tested.
      - name: passed
        data_type: bigint
        description: Cases that passed.
      - name: failed
        data_type: bigint
        description: Cases that failed.
      - name: skipped
        data_type: bigint
        description: Cases that were skipped.
      - name: total
        data_type: bigint
        description: '{{ doc("total") }}'
      - name: p50_ms
        data_type: double
        description: The median time of the offline cases, linearly interpolated.
      - name: p95_ms
        data_type: double
        description: The 95th percentile time of the offline cases, linearly interpolated.
      - name: cost_usd
        data_type: double
        description: The total cost of the cases; NULL if a live case that ran has no cost.
      - name: offline_failed
        data_type: bigint
        description: Offline cases that failed.
      - name: live_types_under_bar
        data_type: bigint
        description: The number of case types whose live pass rate is under their bar.
      - name: budgets_breached
        data_type: bigint
        description: How many of `p50_ms` and `p95_ms` are over their time budget.
      - name: cases_left_out
        data_type: bigint
        description: Cases that were left out as corrupt; see data_quality.
      - name: failures
        data_type: bigint
        description: The sum of `offline_failed`, `live_types_under_bar` and `budgets_breached`.
      - name: is_held
        data_type: boolean
        description: "Whether the run passes: `failures` is 0 and `doubt` is NULL."
      - name: passed_change
        data_type: bigint
        description: "`passed` minus its value in the previous run."
      - name: failed_change
        data_type: bigint
        description: "`failed` minus its value in the previous run."
      - name: failures_change
        data_type: bigint
        description: "`failures` minus its value in the previous run."
      - name: p50_ms_change
        data_type: double
        description: "`p50_ms` minus its value in the previous run."
      - name: p95_ms_change
        data_type: double
        description: "`p95_ms` minus its value in the previous run."
      - name: previous_version
        data_type: int
        description: The previous run with the same dataset hash and model; NULL if there is none.
      - name: doubt
        data_type: string
        description: >-
          Why the run cannot pass even with no failure: `cases_left_out`, `no_case_ran`, or `fewer_cases` than
          `most_listed`.
      - name: most_listed
        data_type: bigint
        description: The most cases that a run of this dataset hash has listed so far.

unit_tests:
  - name: failures_add_up_and_only_runs_of_one_dataset_hash_are_compared
    model: suite_history
    given:
      - input: ref('int_suite_runs')
        format: csv
        rows: |
          subject,version,dataset_hash,cases_left_out,p50_budget_ms
          s,1,x,0,100
          s,2,y,0,100
          s,3,x,0,100
      - input: ref('suite_cases')
        format: csv
        rows: |
          subject,version,mode,status,elapsed_ms
          s,1,offline,passed,100
          s,2,offline,skipped,
          s,3,offline,failed,101
      - input: ref('suite_scores')
        rows: [{subject: s, version: 3, is_under_bar: true}]
    expect:
      format: csv
      rows: |
        version,failures,is_held,previous_version,passed_change
        1,0,true,,
        2,0,false,,
        3,3,false,1,-1
