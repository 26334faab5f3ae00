# dbt-spark escapes no apostrophe in a seed, and loads an empty text as "None". Write neither.
seeds:
  - name: preset_rules
    description: One row per built-in rule. The runner reads it too, and numbers the rules in this order.
    config:
      column_types: {preset: string, rule_text: string, is_standing: boolean}

  - name: prices
    description: One row per model and date from which a price holds. Add a row; never edit a past price.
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
    description: One row per metric, with what is divided by what.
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
      - {name: mart, description: The mart that defines it.}
      - {name: unit, description: What it is measured in. A share runs from 0 to 1.}
      - {name: numerator, description: "What is counted or summed, or else the statistic."}
      - {name: denominator, description: What it is divided by; `(none)` for a metric that is not a ratio.}
      - {name: higher_is_better, description: NULL where neither direction is better in itself.}

  - name: gate_accepted
    description: >
      What lets a request with a saved vector be allowed: one row per question and accepted choice, and one
      per enabled tool under the question `action_tool`. In lower case.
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
    description: One row per type of live case, with the share that must pass. Any other type must pass whole.
    config:
      column_types: {type: string, min_pass_rate: double}
    data_tests:
      - unique_key: {arguments: {columns: [type]}}
