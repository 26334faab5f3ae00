name: shieldmart
config-version: 2
profile: shieldmart

test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

vars:
  shieldmart_version: 0.1.0

  # The shield-on run that an experiment's report leads with.
  default_t_allow: 0.3
  default_t_block: 0.7
  default_floor_s: 2

  calibration_bins: 10

on-run-start: "{{ open_records() }}"
on-run-end: "{{ publish(results) }}"

models:
  shieldmart:
    staging:
      +materialized: view
    intermediate:
      +materialized: table
    marts:
      +materialized: table
      +contract: {enforced: true}
      +meta: {published: true}
