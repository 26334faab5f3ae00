models:
  - name: int_folders
    description: One row per record folder, with whether it was withdrawn.
  - name: int_datasets
    description: One row per version of an imported dataset.
  - name: int_prices
    description: One row per model and period in which a price holds.

unit_tests:
  - name: a_price_holds_until_the_next_one_of_its_model
    model: int_prices
    given:
      - input: ref('stg_prices')
        format: csv
        rows: |
          model,valid_from,input_usd_per_million
          m,2026-10-01,2
          m,2026-11-01,1
          other,2026-10-15,3
    expect:
      format: csv
      rows: |
        input_usd_per_million,valid_until
        2,2026-11-01
        1,
        3,

  - name: the_current_version_is_the_latest_observed_that_is_not_retired
    model: int_datasets
    given:
      - input: ref('int_folders')
        format: csv
        rows: |
          kind,name,observed_at,recorded_at,is_retired
          predictions,a,2026-03-01,2026-04-01,false
          predictions,a,2026-02-01,2026-04-02,false
          predictions,a,2026-04-01,2026-04-03,true
          runs,r,2026-04-01,2026-04-04,false
    expect:
      format: csv
      rows: |
        version,is_current
        1,true
        2,false
        3,false
