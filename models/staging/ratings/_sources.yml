version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: Grades of the same items by several raters.
    tables:
      - name: ratings
        description: One row per item, criterion and rater.
        config: {meta: {kind: ratings}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: item, data_type: string}
          - {name: criterion, data_type: string}
          - {name: rater, data_type: string}
          - {name: grade, data_type: string, description: "In lower case. NULL is not graded."}
          - name: position
            data_type: int
            description: The grade's place in `--order`, from 0.
            config: {meta: {since: 2}}
