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
        description: Identifies the cases.
      - name: model
        data_type: string
        description: The model that was tested.
      - name: passed
        data_type: bigint
        description: Cases with this status.
      - name: failed
        data_type: bigint
        description: Cases with this status.
      - name: skipped
        data_type: bigint
        description: Cases with this status.
      - name: total
        data_type: bigint
        description: '{{ doc("total") }}'
      - name: p50_ms
        data_type: double
        description: The linearly interpolated percentile of the offline cases' times.
      - name: p95_ms
        data_type: double
        description: The linearly interpolated percentile of the offline cases' times.
      - name: cost_usd
        data_type: double
        description: The cases' costs; NULL if a live case that ran has none.
      - name: offline_failed
        data_type: bigint
        description: Offline cases that failed.
      - name: live_types_under_bar
        data_type: bigint
        description: Types whose live cases pass too seldom.
      - name: budgets_breached
        data_type: bigint
        description: How many of the two percentiles are over their budget.
      - name: cases_left_out
        data_type: bigint
        description: Corrupt rows; see data_quality.
      - name: failures
        data_type: bigint
        description: Failed offline cases, live types under their bar and budgets breached, added up.
      - name: is_held
        data_type: boolean
        description: Whether there is no failure, no case was left out, and at least one ran.
      - name: passed_change
        data_type: bigint
        description: This run's less the previous one's.
      - name: failed_change
        data_type: bigint
        description: This run's less the previous one's.
      - name: failures_change
        data_type: bigint
        description: This run's less the previous one's.
      - name: p50_ms_change
        data_type: double
        description: This run's less the previous one's.
      - name: p95_ms_change
        data_type: double
        description: This run's less the previous one's.
      - name: previous_version
        data_type: int
        description: The run compared with; NULL if there is none.
      - name: doubt
        data_type: string
        description: >
          Why the run cannot hold even with no failure: `cases_left_out`, `no_case_ran`, or `fewer_cases` than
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
