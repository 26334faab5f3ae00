shieldmart:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # dbt's private database. The plugin puts it in the workspace, at build/warehouse.duckdb.
      path: warehouse.duckdb
      threads: 2
      module_paths: ["."]
      plugins:
        - module: shieldmart.dbt_plugin
      retries: {connect_attempts: 3}
      config_options:
        autoinstall_known_extensions: false
        memory_limit: "{{ env_var('SHIELDMART_MEMORY_LIMIT', '1500MB') }}"
