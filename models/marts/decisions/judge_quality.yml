models:
  - name: judge_quality
    description: >-
      One row per judge, with how well its scores rank and predict the labels of the items that it answered. If only
      some items have a label, the labels are weighted.
    data_tests:
      - unique_key: {arguments: {columns: [series_key]}}
      - holds:
          arguments:
            conditions:
              - miscalibration > -1e-9
              - discrimination > -1e-9
    columns:
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: version
        data_type: int
        description: '{{ doc("version") }}'
      - name: judge
        data_type: string
        description: '{{ doc("judge") }}'
      - name: rule_group
        data_type: string
        description: '{{ doc("rule_group") }}'
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: is_estimated
        data_type: boolean
        description: '{{ doc("is_estimated") }}'
      - name: unreached
        data_type: bigint
        description: Items that no label represents. If they are over a tenth of all items, the metrics are NULL.
      - name: n
        data_type: bigint
        description: Items with a score and a label.
      - name: violations
        data_type: bigint
        description: The items in `n` that are labelled as violations.
      - name: units
        data_type: bigint
        description: "The independent units among the items in `n`: clusters or episodes, or else rows."
      - name: auroc
        data_type: double
        description: >-
          The area under the ROC curve: how often a violation scores as riskier than a clean item. A tie counts half.
      - name: auroc_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: auroc_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: average_precision
        data_type: double
        description: >-
          Average precision, which summarises the precision-recall curve: the mean, over the violations, of the
          precision of flagging every item that scores at least as high.
      - name: brier
        data_type: double
        description: The Brier score with the labels' weights. It equals miscalibration - discrimination + uncertainty.
      - name: miscalibration
        data_type: double
        description: How much the Brier score would fall if the scores were recalibrated by isotonic regression.
      - name: discrimination
        data_type: double
        description: >-
          How far the Brier score of the recalibrated scores is under that of always predicting the base rate.
      - name: uncertainty
        data_type: double
        description: The Brier score of always predicting the base rate.
      - name: recalibrated_brier
        data_type: double
        description: >-
          The Brier score after isotonic recalibration, cross-validated: fitted to each half of the units and scored on
          the other half.
      - name: recalibrated_ece
        data_type: double
        description: >-
          The expected calibration error after isotonic recalibration, cross-validated like `recalibrated_brier`.

unit_tests:
  - name: the_brier_score_is_miscalibration_less_discrimination_plus_uncertainty
    model: judge_quality
    given:
      - input: ref('int_item_series')
        rows: [{series_key: 1, is_well_reached: true}]
      - input: ref('int_rankings')
        rows: [{series_key: 1, violations_mass: 2, clean_mass: 2, brier: 0.1875}]
      - input: ref('int_isotonic_steps')
        format: csv
        rows: |
          series_key,fitted_to,items,fitted_p
          1,all,1,0
          1,all,2,0.5
          1,all,1,1
    expect:
      rows: [{miscalibration: 0.0625, discrimination: 0.125, uncertainty: 0.25}]
