models:
  - name: gate_requests
    description: One row per dataset version and request in any of its files. It lists the ids behind each count.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, request_id]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: request_id
        data_type: string
        description: The request.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: pairing
        data_type: string
        description: "`paired`, `only_gate`, `only_reference` or `only_label`."
      - name: proposal
        data_type: string
        description: '{{ doc("proposal") }}'
      - name: reference_decision
        data_type: string
        description: What the existing reviewer decided. It is not ground truth.
      - name: is_disagreement
        data_type: boolean
        description: Whether the two differ, a deferral or an error included; NULL unless paired.
      - name: label
        data_type: string
        description: The independent label, else `reference_label`; NULL if unlabelled.
      - name: score
        data_type: double
        description: The plain score, or the least confidence and chosen probability of the vector.
      - name: is_eligible
        data_type: boolean
        description: False where a choice, a hazard or the tool rules an allow out at any threshold.
      - name: reason
        data_type: string
        description: The gate's reason.
      - name: error_kind
        data_type: string
        description: As given or as the reason implies.
      - name: action_tool
        data_type: string
        description: The category of the action.
      - name: family
        data_type: string
        description: The repository or scenario.
      - name: split
        data_type: string
        description: "`calibration` or `holdout`."
      - name: environment
        data_type: string
        description: Where the gate ran.
      - name: input_size
        data_type: int
        description: The size of the request, in the unit that the gate reported.
