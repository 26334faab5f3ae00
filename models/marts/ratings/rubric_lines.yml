models:
  - name: rubric_lines
    description: >-
      One row per version of a dataset from `shieldmart judge --rubric`, line of its rubric and judge: how many texts
      pass, and whether a person's grades validate the judge.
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
        description: The text of the rubric's line.
      - name: items
        data_type: bigint
        description: The number of texts that the judge was asked about.
      - name: graded
        data_type: bigint
        description: Texts for which the judge answered.
      - name: passed
        data_type: bigint
        description: "Texts that pass: the judge's probability that they break the line is under 0.5."
      - name: pass_rate
        data_type: double
        description: >-
          `passed` divided by `graded`. It is only the judge's opinion, and means little unless `is_trusted`.
      - name: pass_rate_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: pass_rate_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: person
        data_type: string
        description: >-
          The person that the judge is validated against, which is the hardest test among the people who graded enough
          texts: one whose failures the judge misses, or else the one that it agrees with least. If nobody graded
          enough, the person who graded most.
      - name: shared_items
        data_type: bigint
        description: Texts that both the judge and `person` graded.
      - name: agreement
        data_type: double
        description: The share of `shared_items` that the judge and `person` gave the same grade.
      - name: agreement_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: agreement_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: cohens_kappa
        data_type: double
        description: Cohen's kappa between the judge and `person`, which is their agreement beyond chance.
      - name: person_failures
        data_type: bigint
        description: Shared texts that `person` graded as failing.
      - name: missed_failures
        data_type: bigint
        description: Shared texts that `person` graded as failing and the judge graded as passing.
      - name: is_trusted
        data_type: boolean
        description: >-
          Whether the judge is validated on this line: it meets the agreement bar against `person`, and `finds_failures`
          is not false. `shieldmart check` ignores lines that are not trusted.
      - name: obstacle
        data_type: string
        description: "Why the line is not trusted: `no_person`, `too_few_items`, `disagrees` or `misses_failures`."
      - name: rubric_cost_usd
        data_type: double
        description: >-
          This judge's cost for the whole rubric. It is not split by line, because one request may cover several lines.
      - name: finds_failures
        data_type: boolean
        description: >-
          Whether the judge also failed over half of the texts that `person` graded as failing. NULL if there are no
          such texts.
      - name: items_needed
        data_type: int
        description: How many items a person must grade, which is the setting `rater_min_items`.
