models:
  - name: gate_latency
    description: One row per dataset version, stage and route, with latency percentiles. Failed calls are included.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, stage, route]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: stage
        data_type: string
        description: >-
          What was timed: `end_to_end`, `provider`, `overhead`, `audit`, `fallback`, `turn`, or `reference` for the
          existing reviewer.
      - name: route
        data_type: string
        description: How the gate answered, such as `model`, `deterministic` or `cached`; `(none)` if not given.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: count
        data_type: bigint
        description: Requests with a time for the stage.
      - name: p50_ms
        data_type: double
        description: The median time in milliseconds, linearly interpolated.
      - name: p95_ms
        data_type: double
        description: The 95th percentile time in milliseconds, linearly interpolated.
      - name: p99_ms
        data_type: double
        description: The 99th percentile time in milliseconds, linearly interpolated.
