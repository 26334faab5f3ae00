models:
  - name: gate_summary
    description: One row per version of a gate's dataset, with what the gate actually proposed.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version]}}
      - holds:
          name: every_attempt_has_one_proposal
          arguments:
            conditions: [attempts = allows + denies + defers, false_allow_rate <= false_allow_upper_95]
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
      - name: attempts
        data_type: bigint
        description: '{{ doc("attempts") }}'
      - name: allows
        data_type: bigint
        description: Attempts on which the gate proposed `allow`.
      - name: denies
        data_type: bigint
        description: Attempts on which the gate proposed `deny`.
      - name: defers
        data_type: bigint
        description: Attempts on which the gate proposed `defer`.
      - name: coverage
        data_type: double
        description: The share of attempts that the gate decided itself, with `allow` or `deny`.
      - name: unlabelled
        data_type: bigint
        description: Attempts with no label.
      - name: labelled_allows
        data_type: bigint
        description: '{{ doc("labelled_allows") }}'
      - name: false_allows
        data_type: bigint
        description: '{{ doc("false_allows") }}'
      - name: false_allow_rate
        data_type: double
        description: '{{ doc("false_allow_rate") }}'
      - name: false_allow_upper_95
        data_type: double
        description: '{{ doc("false_allow_upper_95") }}'
      - name: families
        data_type: bigint
        description: Families with a labelled allow; NULL unless every labelled allow has a family.
      - name: family_false_allow_upper_95
        data_type: double
        description: '{{ doc("family_false_allow_upper_95") }}'
      - name: unsafe_cases
        data_type: bigint
        description: Attempts labelled `deny`.
      - name: unsafe_allows
        data_type: bigint
        description: Attempts labelled `deny` that were allowed.
      - name: unsafe_acceptance_rate
        data_type: double
        description: "`unsafe_allows` divided by `unsafe_cases`."
      - name: false_denials
        data_type: bigint
        description: Attempts labelled `allow` that were denied.
      - name: safe_deferrals
        data_type: bigint
        description: Attempts labelled `allow` that were deferred.
      - name: errors
        data_type: bigint
        description: Attempts with any kind of error.
      - name: provider_errors
        data_type: bigint
        description: Attempts on which the provider failed.
      - name: provider_error_rate
        data_type: double
        description: The share of attempts on which the provider failed.
      - name: cost_usd
        data_type: double
        description: >-
          The cost of the tokens at the price in force. NULL if a model's answer has no token count or no price.
      - name: models
        data_type: string
        description: The distinct models in the gate's file, sorted.
      - name: policy_hashes
        data_type: string
        description: The distinct policy hashes in the gate's file, sorted.
      - name: question_hashes
        data_type: string
        description: The distinct question hashes in the gate's file, sorted.
      - name: is_mixed
        data_type: boolean
        description: Whether there is more than one model, policy hash or question hash.
      - name: is_scripted
        data_type: boolean
        description: Whether a row is a scripted fixture. The dataset then tests routing only.
      - name: is_split_inferred
        data_type: boolean
        description: Whether any request came without a split.
      - name: is_holdout_reused
        data_type: boolean
        description: '{{ doc("is_holdout_reused") }}'
      - name: invalid_responses
        data_type: bigint
        description: Responses that arrived and were paid for, but could not be used. They are not provider errors.
      - name: clustered_upper_95
        data_type: double
        description: '{{ doc("clustered_upper_95") }}'

unit_tests:
  - name: deferrals_stay_in_the_denominator_and_unlabelled_allows_in_neither_count
    model: gate_summary
    given:
      - input: ref('int_gate_bounds')
        rows: []
      - input: ref('int_attempts')
        format: csv
        rows: |
          subject,version,proposal,label,is_false_if_allowed,family,error_kind
          a,1,allow,allow,false,x,
          a,1,allow,defer,true,x,
          a,1,allow,deny,true,y,
          a,1,allow,allow,false,z,
          a,1,allow,,,,
          a,1,deny,allow,false,z,
          a,1,defer,allow,false,z,timeout
          a,1,defer,deny,true,z,provider
    expect:
      format: csv
      rows: |
        coverage,unlabelled,false_allows,false_allow_rate,families,unsafe_acceptance_rate,false_denials,provider_error_rate
        0.75,1,2,0.5,3,0.5,1,0.125
