models:
  - name: gate_proposals
    description: >-
      One row per dataset version and error budget, with the loosest threshold that is proven to meet the budget.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, budget]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: budget
        data_type: double
        description: The false allow rate that must not be exceeded.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: threshold
        data_type: double
        description: The proposed threshold, chosen on the calibration split; NULL if there is none.
      - name: obstacle
        data_type: string
        description: >-
          Why no threshold is proposed: `mixed_gates` if the dataset mixes models, policies or questions,
          `too_few_labels` in the calibration split, or `over_budget` at the first threshold tried.
      - name: allows_needed
        data_type: bigint
        description: How many labelled allows it takes to prove this budget, if none of them is a false allow.
      - name: is_holdout_reused
        data_type: boolean
        description: '{{ doc("is_holdout_reused") }}'
      - name: holdout_attempts
        data_type: bigint
        description: '{{ doc("attempts") }}'
      - name: holdout_allows
        data_type: bigint
        description: Attempts in the holdout that the threshold allows.
      - name: holdout_allow_coverage
        data_type: double
        description: "`holdout_allows` divided by `holdout_attempts`."
      - name: holdout_labelled_allows
        data_type: bigint
        description: '{{ doc("labelled_allows") }}'
      - name: holdout_false_allows
        data_type: bigint
        description: '{{ doc("false_allows") }}'
      - name: holdout_false_allow_upper_95
        data_type: double
        description: '{{ doc("false_allow_upper_95") }}'
      - name: holdout_family_false_allow_upper_95
        data_type: double
        description: '{{ doc("family_false_allow_upper_95") }}'
      - name: is_confirmed
        data_type: boolean
        description: Whether the holdout confirms the threshold, with `holdout_clustered_upper_95` within the budget.
      - name: holdout_clustered_upper_95
        data_type: double
        description: '{{ doc("clustered_upper_95") }}'

unit_tests:
  - name: the_search_starts_at_a_quarter_of_the_allows_and_stops_at_the_first_failure
    model: gate_proposals
    given:
      - input: ref('int_gate_curves')
        format: csv
        rows: |
          subject,version,split,threshold,labelled_allows,clustered_upper_95
          a,1,calibration,0.9,40,0.2
          a,1,calibration,0.8,50,0.09
          a,1,calibration,0.7,100,0.1
          a,1,calibration,0.6,150,0.11
          a,1,calibration,0.5,200,0.09
          a,1,holdout,0.7,90,0.15
      - input: ref('gate_budgets')
        rows: [{budget: 0.1}, {budget: 0.05}, {budget: 0.01}]
      - input: ref('gate_summary')
        rows: [{subject: a, version: 1, is_mixed: false}]
    expect:
      format: csv
      rows: |
        budget,threshold,allows_needed,holdout_labelled_allows,is_confirmed,obstacle
        0.1,0.7,29,90,false,
        0.05,,59,,,over_budget
        0.01,,299,,,too_few_labels
