# dbt-spark does not escape apostrophes in a seed, and loads an empty string as "None". Avoid both in seeds.
seeds:
  - name: preset_rules
    description: One row per built-in rule. The runner reads it too, and numbers the rules in this order.
    config:
      column_types: {preset: string, rule_text: string, is_standing: boolean}

  - name: prices
    description: >-
      One row per model and date from which a price applies. To change a price, add a row; never edit a past price.
    config:
      column_types:
        model: string
        valid_from: date
        input_usd_per_million: double
        output_usd_per_million: double
        source: string
    data_tests:
      - unique_key: {arguments: {columns: [model, valid_from]}}

  - name: metric_definitions
    description: One row per metric, with its unit, numerator and denominator.
    config:
      meta: {published: true}
      column_types:
        metric: string
        mart: string
        unit: string
        numerator: string
        denominator: string
        higher_is_better: boolean
    columns:
      - {name: metric, description: The column's name.}
      - {name: mart, description: The mart that defines the metric.}
      - {name: unit, description: The metric's unit. A share runs from 0 to 1.}
      - {name: numerator, description: "What is counted or summed, or else the statistic."}
      - {name: denominator, description: "The divisor, or `(none)` for a metric that is not a ratio."}
      - {name: higher_is_better, description: NULL where neither direction is better in itself.}

  - name: gate_accepted
    description: >-
      One row per question and choice that the gate accepts, and one per enabled tool under the question `action_tool`.
      A request with a saved vector can be allowed only if its choices and its tool are all listed. In lower case.
    config:
      column_types: {question: string, choice: string}
    data_tests:
      - unique_key: {arguments: {columns: [question, choice]}}

  - name: gate_grid
    description: One row per threshold at which a gate's scores are tried.
    config:
      column_types: {threshold: double}

  - name: gate_budgets
    description: One row per false-allow rate for which a threshold is proposed.
    config:
      column_types: {budget: double}

  - name: live_pass_bars
    description: One row per type of live case, with the share that must pass. In any other type, every case must pass.
    config:
      column_types: {type: string, min_pass_rate: double}
    data_tests:
      - unique_key: {arguments: {columns: [type]}}
