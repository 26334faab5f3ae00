models:
  - name: datasets
    description: One row per version of an imported dataset.
    data_tests:
      - unique_key: {arguments: {columns: [kind, subject, version]}}
    columns:
      - name: kind
        data_type: string
        description: '{{ doc("kind") }}'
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
        description: Whether this is the version with the latest date that is not retired.
      - name: is_retired
        data_type: boolean
        description: '{{ doc("is_retired") }}'
      - name: recorded_at
        data_type: timestamp
        description: When the version was imported, in UTC.
      - name: folder_key
        data_type: bigint
        description: '{{ doc("folder_key") }}'

unit_tests:
  - name: the_current_version_is_the_latest_observed_that_is_not_retired
    model: datasets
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
