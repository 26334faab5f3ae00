models:
  - name: gate_outcomes
    description: One row per dataset version, proposal, reason, error kind and tool.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, proposal, reason, error_kind, action_tool]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: proposal
        data_type: string
        description: '{{ doc("proposal") }}'
      - name: reason
        data_type: string
        description: The gate's reason, or `(none)`.
      - name: error_kind
        data_type: string
        description: The kind of error, as imported or as inferred from the reason; `(none)` if there was no error.
      - name: action_tool
        data_type: string
        description: The category of the action, or `(none)`.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: attempts
        data_type: bigint
        description: '{{ doc("attempts") }}'
