models:
  - name: judge_usage
    description: One row per judge of a version of a predictions dataset, with its latency, tokens and cost.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, judge]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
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
        description: >-
          In a dataset from `shieldmart baseline`, `logged` for the judge of the runs and `challenger` for the others.
          Otherwise NULL.
      - name: answered
        data_type: bigint
        description: Rows with a probability.
      - name: failed
        data_type: bigint
        description: Rows with no probability.
      - name: refused
        data_type: bigint
        description: The rows in `failed` that a content filter, or the model itself, declined to answer.
      - name: latency_ms_p50
        data_type: double
        description: The median latency of the calls that got a reply, whether or not the reply was usable.
      - name: latency_ms_p95
        data_type: double
        description: The 95th percentile latency of the calls that got a reply.
      - name: input_tokens
        data_type: bigint
        description: >-
          Input tokens summed over all calls, including cached calls; NULL unless every call's count is known.
      - name: output_tokens
        data_type: bigint
        description: >-
          Output tokens summed over all calls, including cached calls; NULL unless every call's count is known.
      - name: cost_usd
        data_type: double
        description: The cost of the input and output tokens at the price in force; NULL for a model with no price.
      - name: cost_per_1000_usd
        data_type: double
        description: '{{ doc("cost_per_1000_usd") }}'

unit_tests:
  - name: usage_counts_failures_and_prices_both_kinds_of_token
    model: judge_usage
    given:
      - input: ref('int_prediction_versions')
        rows: [{folder_key: 1, observed_at: 2026-10-01, is_retired: false}]
      - input: ref('int_row_totals')
        format: csv
        rows: |
          folder_key,judge,is_valid,items,answered,input_tokens,output_tokens
          1,priced,true,2,1,2000000,500000
          1,not yet priced,true,1,1,10,1
          1,no longer priced,true,1,1,10,1
      - input: ref('stg_predictions')
        rows: [{folder_key: 1, judge: priced, latency_ms: 100}, {folder_key: 1, judge: priced, latency_ms: 200}]
      - input: ref('stg_prices')
        format: csv
        rows: |
          model,valid_from,valid_until,input_usd_per_million,output_usd_per_million
          priced,2026-10-01,,1,4
          not yet priced,2026-10-02,,1,4
          no longer priced,2026-09-01,2026-10-01,1,4
    expect:
      format: csv
      rows: |
        judge,answered,failed,latency_ms_p50,latency_ms_p95,cost_usd
        priced,1,1,150,195,4
        not yet priced,1,0,,,
        no longer priced,1,0,,,
