models:
  - name: gate_requests
    description: >-
      One row per dataset version and request in any of its files. Use it to find the ids behind a gate's counts.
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
        description: The request's id.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: pairing
        data_type: string
        description: >-
          Who answered the request: `paired` for both the gate and the existing reviewer, `only_gate`, `only_reference`,
          or `only_label` for neither.
      - name: proposal
        data_type: string
        description: '{{ doc("proposal") }}'
      - name: reference_decision
        data_type: string
        description: What the existing reviewer decided. It is not ground truth.
      - name: is_disagreement
        data_type: boolean
        description: >-
          Whether `proposal` and `reference_decision` differ, including by a deferral or an error; NULL unless paired.
      - name: label
        data_type: string
        description: >-
          The label from the `--labels` file, or else `reference_label` from the gate's file; NULL if unlabelled.
      - name: score
        data_type: double
        description: >-
          The gate's score. For a saved vector of answers, the lowest of its confidences and of the probabilities of its
          choices.
      - name: is_eligible
        data_type: boolean
        description: False if a choice, a hazard or the tool prevents the request from being allowed at any threshold.
      - name: reason
        data_type: string
        description: The gate's reason.
      - name: error_kind
        data_type: string
        description: The kind of error, as imported or as inferred from the reason.
      - name: action_tool
        data_type: string
        description: The category of the action.
      - name: family
        data_type: string
        description: The group of related requests that this one is in, such as a repository or a scenario.
      - name: split
        data_type: string
        description: "`calibration` or `holdout`."
      - name: environment
        data_type: string
        description: Where the gate ran.
      - name: input_size
        data_type: int
        description: The size of the request, in the unit that the gate reported.
