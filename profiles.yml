shieldmart:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # dbt's private database. The plugin puts it in the workspace, at build/warehouse.duckdb.
      path: warehouse.duckdb
      # DuckDB uses every core for one model. Two at once gain little, and spill as they share its memory.
      threads: 1
      module_paths: ["."]
      plugins:
        - module: shieldmart.dbt_plugin
          config: {private_database: true}
      retries: {connect_attempts: 3}

    # Needs the `spark` extra and Java. docs/performance.md says how to point it at a cluster.
    spark:
      type: spark
      method: session
      host: unused
      schema: shieldmart
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('SHIELDMART_SPARK_MASTER', 'local[*]') }}"
        spark.sql.catalogImplementation: in-memory
        spark.sql.warehouse.dir: "{{ env_var('SHIELDMART_HOME', 'data') }}/build/spark"
        spark.sql.session.timeZone: UTC
        spark.ui.showConsoleProgress: "false"
        spark.log.level: ERROR
        # One query is too large for a generated Java method. Trying prints a long trace, and saves no time.
        spark.sql.codegen.wholeStage: "false"
