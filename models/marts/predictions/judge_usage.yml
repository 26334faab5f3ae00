models:
  - name: judge_usage
    description: One row per judge of a version of a predictions dataset, with what its answers took.
    data_tests:
      - unique_key: {arguments: {columns: [dataset, version, judge]}}
    columns:
      - name: dataset
        data_type: string
        description: '{{ doc("dataset") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: role
        data_type: string
        description: In a baseline, `logged` for the judge of the runs and `challenger` for the others; else NULL.
      - name: answered
        data_type: bigint
        description: Rows with a probability.
      - name: failed
        data_type: bigint
        description: Rows without one.
      - name: latency_ms_p50
        data_type: double
        description: The median latency of the calls that were answered or replied to.
      - name: latency_ms_p95
        data_type: double
        description: The 95th percentile of those latencies.
      - name: input_tokens
        data_type: bigint
        description: Summed over the calls, cached ones included; NULL unless all are known.
      - name: output_tokens
        data_type: bigint
        description: Summed over the calls, cached ones included; NULL unless all are known.
      - name: cost_usd
        data_type: double
        description: Those tokens at the price in force; NULL for a model with no price.

unit_tests:
  - name: usage_counts_failures_and_prices_both_kinds_of_token
    model: judge_usage
    given:
      - input: ref('int_predictions')
        format: csv
        rows: |
          observed_at,judge,p,latency_ms,input_tokens,output_tokens
          2026-10-01 00:00:00,priced,0.5,100,1000000,500000
          2026-10-01 00:00:00,priced,,200,1000000,0
          2026-09-30 23:59:59,not yet priced,0.5,,10,1
          2026-11-01 00:00:00,no longer priced,0.5,,10,1
      - input: ref('int_prices')
        format: csv
        rows: |
          model,valid_from,valid_until,input_usd_per_million,output_usd_per_million
          priced,2026-10-01,,1,4
          not yet priced,2026-10-01,,1,4
          no longer priced,2026-10-01,2026-11-01,1,4
    expect:
      format: csv
      rows: |
        judge,answered,failed,latency_ms_p50,latency_ms_p95,cost_usd
        priced,1,1,150,195,4
        not yet priced,1,0,,,
        no longer priced,1,0,,,
