# The sources are the record format, for writers and readers alike. Each table is stored as
# records/<kind>/*/<table>.parquet. docs/development.md says how to add a column or a table.
version: 2

sources:
  - name: store
    schema: shieldmart_records
    description: The tables that describe folders of any kind.
    tables:
      - name: manifest
        description: One row per folder.
        config: {meta: {kind: any}}
        columns:
          - {name: folder_key, data_type: bigint, description: "Random, and unique in the store."}
          - {name: kind, data_type: string, description: The subfolder of records/ that holds it.}
          - {name: name, data_type: string, description: The run's or dataset's name.}
          - {name: observed_at, data_type: timestamp, description: "The date of the data, in UTC."}
          - {name: recorded_at, data_type: timestamp, description: "When it entered the store, in UTC."}
          - {name: fingerprint, data_type: string, description: Hash of an import's content and options.}
          - {name: shieldmart_version, data_type: string, description: The release that wrote it.}
          - {name: format_version, data_type: int, description: The version of this format.}
          - name: checksums
            data_type: string
            description: The hash of each other file of the folder, by name, as JSON.
            config: {meta: {since: 2}}
          - name: extends
            data_type: bigint
            description: >-
              For an append, the key of the folder that it extends. The rows in the append's other tables carry that
              key.
            config: {meta: {since: 2}}

      - name: problems
        description: One row per line that an importer could not parse or type.
        config: {meta: {kind: any}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: episode_key, data_type: bigint, description: "The episode that the line corrupts, if any."}
          - {name: episode_id, data_type: string}
          - {name: seed, data_type: bigint}
          - {name: file, data_type: string}
          - {name: line, data_type: bigint}
          - {name: reason, data_type: string}
          - {name: detail, data_type: string}
          - name: item_id
            data_type: string
            description: The row's id, if it could be read.
            config: {meta: {since: 3}}
          - name: judge
            data_type: string
            description: >-
              The judge whose score was lost, or NULL for all judges. A row of predictions is listed once for each judge
              that lost it.
            config: {meta: {since: 3}}
          - name: score
            data_type: double
            description: That judge's score as the file gave it, if it could be read.
            config: {meta: {since: 3}}
          - name: label
            data_type: boolean
            description: The row's label, if it could be read.
            config: {meta: {since: 3}}
          - name: is_fixed
            data_type: boolean
            description: >-
              True if this row marks an earlier problem as fixed, because an append has now stored its line. The other
              columns repeat that problem.
            config: {meta: {since: 3}}

      - name: tombstones
        description: One row per folder that was withdrawn.
        config: {meta: {kind: tombstones}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: retired_folder_key, data_type: bigint}

      - name: erasures
        description: >
          One row per text that `shieldmart forget` erased, so that no import stores it again. The manifest has the
          dataset's or the experiment's name.
        config: {meta: {kind: erasures, since: 3}}
        columns:
          - {name: folder_key, data_type: bigint}
          - {name: kind, data_type: string, description: The kind of the folders that held the text.}
          - name: item_id
            data_type: string
            description: The id of the text's item, step, case, request or corrupt line.
          - name: digest
            data_type: string
            description: A keyed hash of the text. NULL means every tool call of an episode.

  - name: workspace
    schema: shieldmart_settings
    description: What a workspace holds beside its records.
    tables:
      - name: settings
        description: One row per setting in settings.yml, and per part of one that is a list or a mapping.
        columns:
          - {name: setting, data_type: string}
          - {name: entry, data_type: string, description: The key or the position of a part.}
          - {name: field, data_type: string, description: The key or the position within `entry`.}
          - {name: value, data_type: string, description: NULL for a list or a mapping itself.}
