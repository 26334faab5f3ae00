version: 2

sources:
  - name: datasets
    schema: shieldmart_records
    description: Grades of the same items by several raters.
    tables:
      - name: ratings
        description: One row per item, criterion and rater.
        config: {meta: {kind: ratings}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: item, data_type: string}
          - {name: criterion, data_type: string}
          - {name: rater, data_type: string}
          - {name: grade, data_type: string, description: "In lower case. NULL is not graded."}
          - name: position
            data_type: int
            description: The grade's place in `--order`, from 0.
            config: {meta: {since: 2}}

      - name: rubric_lines
        description: One row per line of the rubric that `judge --rubric` graded by.
        config: {meta: {kind: ratings, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: criterion, data_type: string}
          - {name: rule_text, data_type: string}

      - name: rubric_items
        description: One row per text that `judge --rubric` graded.
        config: {meta: {kind: ratings, since: 2}}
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

      - name: rubric_answers
        description: >-
          One row per text, criterion and judge. If one request answered several criteria, its time and tokens are
          stored with the first.
        config: {meta: {kind: ratings, since: 2}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: line, data_type: bigint}
          - {name: criterion, data_type: string}
          - {name: judge, data_type: string}
          - name: p
            data_type: double
            description: The probability that the text breaks the line. NULL is unanswered.
          - {name: model, data_type: string}
          - {name: is_simulated, data_type: boolean}
          - {name: latency_ms, data_type: double}
          - {name: input_tokens, data_type: int}
          - {name: output_tokens, data_type: int}
          - {name: cached_input_tokens, data_type: int, config: {meta: {since: 3}}}
