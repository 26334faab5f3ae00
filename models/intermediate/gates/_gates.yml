models:
  - name: int_bad_reviews
    description: One row per invalid value in a gate's files.
    config: {meta: {grain: [folder_key, file, line, reason, detail]}}
  - name: int_reviews
    description: One row per valid line of a gate's three files.
    config: {meta: {grain: [folder_key, role, line]}}
  - name: int_vectors
    description: One row per saved vector of a gate's answers, with its score and the built-in gate's decision.
    config: {meta: {grain: [folder_key, line]}}
  - name: int_attempts
    description: One row per request that the gate answered, with its label, score and split.
    config: {meta: {grain: [folder_key, request_id]}}
  - name: int_gate_bounds
    description: >-
      One row per gate, split and threshold, with an upper bound on the false allow rate that accounts for families. One
      more row, with no split or threshold, covers what the gate actually allowed.
    config: {meta: {grain: [subject, version, split, threshold]}}
  - name: int_gate_curves
    description: One row per dataset version, split and threshold, with what the threshold would allow.
    config: {meta: {grain: [subject, version, split, threshold]}}

unit_tests:
  - name: values_out_of_range_or_unknown_make_their_review_invalid
    model: int_bad_reviews
    given:
      - input: ref('stg_reviews')
        format: csv
        rows: |
          folder_key,line,role,decision,elapsed_ms
          1,4,reference,timeout,0
          1,5,gate,timeout,0
          1,6,gate,allow,-1
          1,7,gate,allow,1
      - input: ref('stg_review_signals')
        rows: [{folder_key: 1, line: 7, name: risk, confidence: 2}]
    expect:
      format: csv
      rows: |
        line,reason
        5,unknown_value
        6,negative_number
        7,probability_out_of_range

  - name: a_vector_scores_its_weakest_answer_and_needs_every_condition
    model: int_vectors
    given:
      - input: ref('stg_reviews')
        format: csv
        rows: |
          folder_key,line,role,action_tool
          1,1,gate,shell
          1,2,gate,shell
          1,3,gate,shell
          1,4,gate,browser
          1,1,label,
      - input: ref('stg_review_signals')
        format: csv
        rows: |
          folder_key,line,is_hazard,name,choice,probability,confidence
          1,1,false,risk,low,0.9,0.8
          1,1,true,leak,,0.005,
          1,2,false,risk,low,0.7,0.8
          1,2,true,leak,,0.006,
          1,3,false,risk,high,1,1
          1,4,false,risk,low,1,1
      - input: ref('stg_gate_accepted')
        rows: [{question: risk, choice: low}, {question: action_tool, choice: shell}]
      - input: ref('stg_gate_policies')
        rows: []
      - input: ref('stg_gate_policy_choices')
        rows: []
    expect:
      format: csv
      rows: |
        line,score,is_eligible,decision
        1,0.8,true,
        2,0.7,false,
        3,1,false,
        4,1,false,

  - name: a_label_outranks_the_gates_own_and_a_vector_its_score
    model: int_attempts
    given:
      - input: ref('int_reviews')
        format: csv
        rows: |
          folder_key,line,role,request_id,decision,reference_label,score
          1,1,gate,vector,,deny,0.1
          1,2,gate,plain,defer,deny,0.6
          1,1,label,vector,allow,,
      - input: ref('int_vectors')
        rows: [{folder_key: 1, line: 1, score: 0.8, is_eligible: false, decision: deny}]
      - input: ref('stg_prices')
        rows: []
    expect:
      format: csv
      rows: |
        request_id,proposal,score,is_eligible,label
        vector,deny,0.8,false,allow
        plain,defer,0.6,true,deny

  - name: a_score_on_the_threshold_is_allowed_and_the_bound_is_exact_at_its_ends
    model: int_gate_curves
    given:
      - input: ref('int_gate_bounds')
        rows: []
      - input: ref('int_attempts')
        format: csv
        rows: |
          subject,version,split,score,is_eligible,label,is_false_if_allowed
          a,1,calibration,0.9,true,allow,false
          a,1,calibration,1,false,deny,true
          a,1,calibration,,true,deny,true
          a,1,calibration,0.8,true,deny,true
          a,1,holdout,1,true,deny,true
      - input: ref('gate_grid')
        rows: [{threshold: 0.9}]
    expect:
      format: csv
      rows: |
        split,unusable,allows,allow_coverage,false_allow_upper_95
        calibration,1,1,0.25,0.95
        holdout,0,1,1,1

  - name: a_family_with_no_error_counts_as_one_request
    model: int_gate_bounds
    given:
      - input: ref('int_attempts')
        format: csv
        rows: |
          family,proposal,label,is_false_if_allowed
          f,allow,allow,false
          f,allow,allow,false
      - input: ref('gate_grid')
        rows: []
    expect:
      rows: [{clustered_upper_95: 0.95}]
