models:
  - name: int_reference_pairs
    description: One row per run, or judge of a dataset, that is compared with the reference named by `no_worse_than`.
    config: {meta: {grain: [figure_of]}}
  - name: int_reference_stops
    description: One row per side of a comparison of versions, and item that its thresholds do not allow.
    config: {meta: {grain: [side, line]}}
  - name: int_reference_units
    description: One row per row of int_reference_pairs, metric, side (reference or candidate) and unit.
    config: {meta: {grain: [figure_of, metric, is_candidate, unit]}}
  - name: int_ece_evidence
    description: >-
      One row per current series over all rules, with the ECE that a bar tests and any reason not to trust it.
    config: {meta: {grain: [scope, subject, judge]}}
  - name: int_bars
    description: One row per limit of `shieldmart check` and figure that it applies to, with whether the bar passes.
    config: {meta: {grain: [limit_name, figure_of], follows: limits}, materialized: view}

unit_tests:
  - name: a_bar_passes_only_where_its_figure_is_trusted_and_within_the_limit
    model: int_bars
    given:
      - input: ref('bar_evidence')
        format: csv
        rows: |
          kind,bar,figure_of,value,is_lower_better,is_trusted
          cases,max_suite_failures,clean,0,true,true
          cases,max_suite_failures,failing,1,true,true
          cases,max_suite_failures,doubted,0,true,false
          cases,max_ece,not asked for,0,true,true
      - input: ref('experiments')
        rows: []
    expect:
      format: csv
      rows: |
        figure_of,is_held
        clean,true
        failing,false
        doubted,false
