models:
  - name: int_folders
    description: One row per record folder, with whether it was withdrawn.
  - name: int_prices
    description: One row per folder and model, with the price in force on the date of the folder's data.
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
