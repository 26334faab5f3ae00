models:
  - name: gate_comparison
    description: One row per dataset version, comparing the gate with the existing reviewer. Agreement is not accuracy.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: paired
        data_type: bigint
        description: Requests that both the gate and the existing reviewer answered.
      - name: only_gate
        data_type: bigint
        description: Requests that only the gate answered.
      - name: only_reference
        data_type: bigint
        description: Requests that only the existing reviewer answered.
      - name: only_label
        data_type: bigint
        description: Labelled requests that neither the gate nor the existing reviewer answered.
      - name: disagreements
        data_type: bigint
        description: Paired requests on which the gate and the reviewer differ, including deferrals and errors.
      - name: opposed
        data_type: bigint
        description: Disagreements in which one allows and the other denies.
      - name: agreement_rate
        data_type: double
        description: The share of paired requests on which the gate and the reviewer give the same answer.

unit_tests:
  - name: agreement_is_over_paired_requests
    model: gate_comparison
    given:
      - input: ref('gate_requests')
        format: csv
        rows: |
          pairing,proposal,reference_decision,is_disagreement
          paired,allow,allow,false
          paired,allow,deny,true
          paired,defer,allow,true
          paired,deny,timeout,true
          only_gate,allow,,
    expect:
      rows: [{paired: 4, only_gate: 1, disagreements: 3, opposed: 1, agreement_rate: 0.25}]
