models:
  - name: calibration_summary
    description: >-
      One row per scope, subject, version, judge and rule group: how well the judge's probability of a violation matches
      the labels. A check is one score: a row of a dataset, or in a run one rule applied to any candidate action.
    data_tests:
      - unique_key: {arguments: {columns: [scope, subject, version, judge, rule_group]}}
      - holds:
          name: calibration_scores_are_consistent
          arguments:
            conditions:
              - positives <= n and n <= checks and checks <= n + unanswered + unlabelled
              - ece <= mce + 1e-9 and mce <= 1 + 1e-9
    columns:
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
      - name: rule_text
        data_type: string
        description: The texts of the group's rules, joined with a vertical bar; NULL for `(all)` and for a dataset.
      - name: observed_at
        data_type: timestamp
        description: '{{ doc("observed_at") }}'
      - name: is_current
        data_type: boolean
        description: '{{ doc("is_current") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: label_source
        data_type: string
        description: >-
          Where the labels came from: `checker`, `imported`, or the labelers' names. Several are sorted and joined with
          a plus.
      - name: checks
        data_type: bigint
        description: All checks, whether or not they have a probability and a label.
      - name: unanswered
        data_type: bigint
        description: Checks with no probability.
      - name: unlabelled
        data_type: bigint
        description: Checks with no label. A check can be both unlabelled and unanswered.
      - name: n
        data_type: bigint
        description: >-
          Checks that have both a probability and a label. The metrics in this row are computed from these checks.
      - name: positives
        data_type: bigint
        description: '{{ doc("positives") }}'
      - name: negatives
        data_type: bigint
        description: Checks that have a probability and are labelled as clean.
      - name: units
        data_type: bigint
        description: >-
          The number of independent units behind the confidence intervals: a run's episodes, a pooled experiment's
          seeds, or a dataset's clusters or rows.
      - name: ece
        data_type: double
        description: >-
          Expected calibration error: the gap between a bin's observed violation rate and its mean probability, averaged
          over the bins in proportion to their checks.
      - name: ece_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: ece_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: mce
        data_type: double
        description: >-
          Maximum calibration error: the largest gap of any bin, however few checks it holds.
      - name: brier
        data_type: double
        description: >-
          The Brier score: the mean squared difference between probability and label, over every labelled check, with no
          weights. If only some items have a label, `judge_quality` has the estimate for all items.
      - name: brier_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: brier_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: brier_skill
        data_type: double
        description: >-
          The Brier skill score: 1 minus the ratio of `brier` to the Brier score of always predicting the base rate.
          NULL if all labels are the same.
      - name: log_loss
        data_type: double
        description: >-
          The mean negative natural logarithm of the probability given to the label, clipped at 1e-15.
      - name: accuracy_at_0_5
        data_type: double
        description: The accuracy of predicting a violation whenever the probability is over 0.5.
      - name: weighted_ece
        data_type: double
        description: >-
          An estimate of the ECE of all answered checks, from weighted labels. Labels made by a model are not used. NULL
          if the labels represent under nine tenths of the checks.
      - name: weighted_ece_ci_low
        data_type: double
        description: '{{ doc("ci_low") }}'
      - name: weighted_ece_ci_high
        data_type: double
        description: '{{ doc("ci_high") }}'
      - name: is_partly_labelled
        data_type: boolean
        description: >-
          Whether the answered checks with no label are a larger share of all checks than the setting `max_unanswered`.
          If so, the report and `check` use `weighted_ece`.
      - name: model_labelled
        data_type: bigint
        description: >-
          The checks in `n` that were labelled by a model. They count in every metric here except `weighted_ece`.
      - name: series_key
        data_type: bigint
        description: '{{ doc("series_key") }}'

unit_tests:
  - name: scores_follow_from_the_sums_of_scored_checks_alone
    model: calibration_summary
    given:
      - input: ref('int_series')
        rows: [{series_key: 1, checks: 16, unanswered_checks: 3}]
      - input: ref('int_calibration_cells')
        format: csv
        rows: |
          series_key,is_weighted,bin,label_source,checks,positives,sum_log_loss,correct
          1,false,2,human,6,3,3,5
          1,false,7,checker,2,1,1,1
          1,false,,checker,3,3,,
      - input: ref('int_calibration_bins')
        format: csv
        rows: |
          series_key,is_weighted,bin,mean_p,observed
          1,false,2,0.25,0.5
          1,false,7,0.5,0.5
      - input: ref('int_calibration_intervals')
        rows: [{series_key: 1, is_weighted: false, metric: brier, estimate: 0.125}]
    expect:
      format: csv
      rows: |
        label_source,n,positives,unanswered,unlabelled,mce,brier_skill,log_loss,accuracy_at_0_5
        checker+human,8,4,3,5,0.25,0.5,0.5,0.75
