models:
  - name: rubric_lines
    description: >
      One row per version of a dataset from `shieldmart judge --rubric`, line of its rubric and judge: how many texts
      pass, and whether a person's grades bear the judge out.
    data_tests:
      - unique_key: {arguments: {columns: [subject, version, criterion, judge]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: criterion
        data_type: string
        description: The line's short name, or else its text.
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: rule_text
        data_type: string
        description: The line.
      - name: items
        data_type: bigint
        description: Texts.
      - name: graded
        data_type: bigint
        description: Those that the judge answered for.
      - name: passed
        data_type: bigint
        description: Those that it gave a probability under 0.5 of breaking the line.
      - name: pass_rate
        data_type: double
        description: Passed over graded. It is the judge's opinion, and means little unless `is_trusted`.
      - name: pass_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: pass_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: person
        data_type: string
        description: Of the people who graded enough, the one whom the judge agrees with least.
      - name: shared_items
        data_type: bigint
        description: Texts that both graded.
      - name: agreement
        data_type: double
        description: The share of them given the same grade.
      - name: agreement_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: agreement_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: cohens_kappa
        data_type: double
        description: Their agreement beyond chance.
      - name: person_failures
        data_type: bigint
        description: The shared texts that the person failed.
      - name: missed_failures
        data_type: bigint
        description: Those of them that the judge passed.
      - name: is_trusted
        data_type: boolean
        description: The judge meets the agreement bar against that person. No other line gates anything.
      - name: obstacle
        data_type: string
        description: "Why it is not trusted: `no_person`, `too_few_items`, `disagrees` or `misses_failures`."
      - name: rubric_cost_usd
        data_type: double
        description: The cost of this judge for all of the rubric's lines, which a request may hold together.
      - name: finds_failures
        data_type: boolean
        description: The judge failed over half of the texts that the person failed. NULL if the person failed none.
      - name: items_needed
        data_type: int
        description: How many items a person must grade, which is the setting `rater_min_items`.
