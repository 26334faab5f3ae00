models:
  - name: catalog
    description: One row per other mart, with the question that it answers. Start here.
    data_tests:
      - unique_key: {arguments: {columns: [mart]}}
    columns:
      - name: place
        data_type: int
        description: The order in which to read them. The first five are the central ones.
      - name: mart
        data_type: string
        description: The name of the table or view.
      - name: question
        data_type: string
        description: What it answers.
      - name: description
        data_type: string
        description: What one of its rows is.
      - name: row_count
        data_type: bigint
        description: How many rows it has. NULL for a view, which reads the records when it is queried.
