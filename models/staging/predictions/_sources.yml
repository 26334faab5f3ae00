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
            description: >-
              For an appended row, its line in the appended file. Its `line` continues the numbering of the rows that
              were stored before it.
            config: {meta: {since: 2}}
          - {name: judge, data_type: string}
          - {name: p, data_type: double, description: The probability of a violation. NULL is unanswered.}
          - name: score
            data_type: double
            description: The score as the file gave it, if the file used another scale or direction than `p`.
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
            description: The part of `input_tokens` that the judge's server had in its cache.
            config: {meta: {since: 3}}
          - name: is_refused
            data_type: boolean
            description: Whether a content filter, or the model itself, declined to answer.
            config: {meta: {since: 3}}
          - {name: ts, data_type: timestamp, description: In UTC., config: {meta: {since: 2}}}
          - {name: model, data_type: string, description: The judge's model., config: {meta: {since: 2}}}

      - name: rule_scores
        description: One row per item, judge and rule, where the judge scores each item on several rules.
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
        description: One row per input row, if the import was asked to keep ids or texts.
        config: {meta: {kind: predictions, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint}
          - {name: item_id, data_type: string}
          - {name: text, data_type: string}
          - name: text_digest
            data_type: string
            description: >-
              A keyed hash of the text. It is set for a text that `shieldmart forget` erased, and for any identical
              text, so that the two still match.
            config: {meta: {since: 3}}
          - {name: predicted, data_type: string, description: The `--predicted` class., config: {meta: {since: 3}}}

      - name: item_slices
        description: >-
          One row per item and slice that it is in: its value in each `--slice` column, and each rule that it breaks,
          under the slice `(rule)`.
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
        description: One row per imported file, with how the file was interpreted.
        config: {meta: {kind: predictions, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: scale, data_type: string, description: "probability, percent, logit or score."}
          - {name: is_high_safe, data_type: boolean}
          - name: doubtful_labels
            data_type: string
            description: >-
              Only in record format 2, the label values that the import assumed to mean false, if there were several.
          - {name: flags, data_type: string, description: "The import's flags that every append must repeat, as JSON."}
          - name: assumed_label
            data_type: string
            description: The one label value whose class the import assumed, because the user did not declare it.
            config: {meta: {since: 3}}
          - name: has_own_ids
            data_type: boolean
            description: >-
              Whether the ids are local to this version, so that an equal id in another version need not be the same
              item. NULL in record format 2, where an id named the same item in every version.
            config: {meta: {since: 3}}
          - name: ids_of
            data_type: bigint
            description: With `--same-items`, the version that first used these ids for these items.
            config: {meta: {since: 3}}
