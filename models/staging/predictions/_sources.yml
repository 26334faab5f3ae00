version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: Judges' probabilities for single items.
    tables:
      - name: predictions
        description: One row per item and judge. An item with several rules has the highest of their scores.
        config: {meta: {kind: predictions}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint, description: Identifies the input row.}
          - name: file_line
            data_type: bigint
            description: Where the file has an appended row, whose `line` goes on from those before it.
            config: {meta: {since: 2}}
          - {name: judge, data_type: string}
          - {name: p, data_type: double, description: The probability of a violation. NULL is unanswered.}
          - name: score
            data_type: double
            description: The answer as the file gave it, if that was in another scale or direction.
            config: {meta: {since: 2}}
          - {name: label, data_type: boolean}
          - {name: label_source, data_type: string}
          - {name: rule_group, data_type: string}
          - {name: cluster, data_type: string}
          - {name: role, data_type: string, description: "In a baseline: logged, or challenger."}
          - {name: is_simulated, data_type: boolean}
          - {name: latency_ms, data_type: double}
          - {name: input_tokens, data_type: int}
          - {name: output_tokens, data_type: int}
          - name: cached_input_tokens
            data_type: int
            description: Those of the input tokens that the judge's server had in its cache.
            config: {meta: {since: 3}}
          - name: is_refused
            data_type: boolean
            description: Whether a content filter, or the model itself, declined to answer.
            config: {meta: {since: 3}}
          - {name: ts, data_type: timestamp, description: In UTC., config: {meta: {since: 2}}}
          - {name: model, data_type: string, description: The judge's model., config: {meta: {since: 2}}}

      - name: rule_scores
        description: One row per item, judge and rule, where the judge scores each item on several.
        config: {meta: {kind: predictions, since: 3}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint}
          - {name: judge, data_type: string}
          - {name: rule, data_type: string}
          - {name: p, data_type: double}
          - {name: score, data_type: double}
          - {name: label, data_type: boolean, description: "Whether the rule is broken, if the file said."}
          - {name: ts, data_type: timestamp}

      - name: items
        description: One row per input row, if its id or its text was asked for.
        config: {meta: {kind: predictions, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint}
          - {name: item_id, data_type: string}
          - {name: text, data_type: string}
          - name: text_digest
            data_type: string
            description: Keyed. A text that `shieldmart forget` erased has one, and so has any that is the same.
            config: {meta: {since: 3}}
          - {name: predicted, data_type: string, description: The `--predicted` class., config: {meta: {since: 3}}}

      - name: item_slices
        description: One row per item and value of a `--slice` column, and per rule that it breaks, under `(rule)`.
        config: {meta: {kind: predictions, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint}
          - {name: slice, data_type: string, description: The column's name.}
          - {name: value, data_type: string}

      - name: late_labels
        description: One row per input row that had no label until an append brought one.
        config: {meta: {kind: predictions, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint}
          - {name: label, data_type: boolean}

      - name: prediction_import
        description: One row per imported file, on how it was read.
        config: {meta: {kind: predictions, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: scale, data_type: string, description: "probability, percent, logit or score."}
          - {name: is_high_safe, data_type: boolean}
          - name: doubtful_labels
            data_type: string
            description: Only in format 2, the values that were assumed to be false labels, if there were several.
          - {name: flags, data_type: string, description: "Those that an append must repeat, as JSON."}
          - name: assumed_label
            data_type: string
            description: The one label value that was taken for a class without being declared.
            config: {meta: {since: 3}}
          - name: has_own_ids
            data_type: boolean
            description: Whether an id alone says nothing of other versions. In format 2 it named the same item in all.
            config: {meta: {since: 3}}
          - name: ids_of
            data_type: bigint
            description: With `--same-items`, the version that first used these ids for these items.
            config: {meta: {since: 3}}
