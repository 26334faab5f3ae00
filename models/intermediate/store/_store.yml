models:
  - name: int_folders
    description: One row per record folder, with whether it was withdrawn.
  - name: int_prices
    description: One row per folder and model, with the price in force on the date of the folder's data.
  - name: int_bad_rows
    description: One row per rule on values that a row of a flat file breaks.
  - name: int_problems
    description: One row per problem, whether an importer found it or a rule on values did.

unit_tests:
  - name: the_price_is_the_latest_one_from_before_the_data
    model: int_prices
    given:
      - input: ref('int_folders')
        format: csv
        rows: |
          folder_key,observed_at
          1,2026-09-30 23:59:59
          2,2026-10-01 00:00:00
          3,2026-11-15 00:00:00
      - input: ref('prices')
        format: csv
        rows: |
          model,valid_from,input_usd_per_million
          m,2026-10-01,2
          m,2026-11-01,1
    expect:
      rows: [{folder_key: 2, input_usd_per_million: 2}, {folder_key: 3, input_usd_per_million: 1}]

  - name: values_out_of_range_or_unknown_spoil_their_row
    model: int_bad_rows
    given:
      - input: ref('stg_predictions')
        rows: [{line: 1, judge: a, p: 1}, {line: 2, judge: a, p: 1.5}, {line: 3, judge: a}]
      - input: ref('stg_reviews')
        format: csv
        rows: |
          folder_key,line,role,decision,elapsed_ms
          1,4,reference,timeout,0
          1,5,gate,timeout,0
          1,6,gate,allow,-1
          1,7,gate,allow,1
      - input: ref('stg_review_signals')
        rows: [{folder_key: 1, line: 7, name: risk, confidence: 2}]
      - input: ref('stg_cases')
        rows: [{line: 8, status: skipped}, {line: 9, status: passed}]
    expect:
      format: csv
      rows: |
        line,reason
        2,probability_out_of_range
        5,unknown_value
        6,negative_number
        7,probability_out_of_range
        9,missing_field
