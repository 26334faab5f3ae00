models:
  - name: catalog
    description: One row per mart other than this one, with the question that the mart answers. Start here.
    data_tests:
      - unique_key: {arguments: {columns: [mart]}}
    columns:
      - name: place
        data_type: int
        description: The suggested reading order. The first five marts are the central ones.
      - name: mart
        data_type: string
        description: The name of the table or view.
      - name: question
        data_type: string
        description: The question that the mart answers.
      - name: description
        data_type: string
        description: The mart's description, which says what one row represents.
      - name: row_count
        data_type: bigint
        description: The mart's number of rows. NULL for a view, which reads the records when it is queried.
