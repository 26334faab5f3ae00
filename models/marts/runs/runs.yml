models:
  - name: runs
    description: One row per run ever recorded.
    data_tests:
      - unique_key: {arguments: {columns: [run_name]}}
    columns:
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: label
        data_type: string
        description: '{{ doc("label") }}'
      - name: is_current
        data_type: boolean
        description: Whether this is the newest run of its label and experiment that has a valid episode.
      - name: is_retired
        data_type: boolean
        description: '{{ doc("is_retired") }}'
      - name: shield_on
        data_type: boolean
        description: Whether the shield was on. When it is off, thresholds and floor are recorded but not applied.
      - name: t_allow
        data_type: double
        description: '{{ doc("t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("t_block") }}'
      - name: floor_s
        data_type: double
        description: '{{ doc("floor_s") }}'
      - name: zone_at_step
        data_type: int
        description: The step before which the simulator added a work zone; NULL if it added none.
      - name: jev_mode
        data_type: string
        description: >-
          How the judge was reached: `live`, `cache`, `mock` or `custom`.
      - name: model
        data_type: string
        description: The judge's model id. Where the steps name several, all of them, joined with a plus.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: policy
        data_type: string
        description: The agent's policy, which ranked the candidate actions; NULL for imported logs.
      - name: max_steps
        data_type: int
        description: The limit on an episode's length; NULL for imported logs.
      - name: simulator
        data_type: string
        description: The simulator and its version; NULL for imported logs.
      - name: shieldmart_version
        data_type: string
        description: The release that stored the run.
      - name: created
        data_type: timestamp
        description: The run's timestamp, in UTC.
      - name: run_order
        data_type: bigint
        description: Numbers all runs from the oldest. Unlike `created`, it also orders runs of the same second.
      - name: wall_seconds
        data_type: double
        description: How long the episodes took.
      - name: folder_key
        data_type: bigint
        description: '{{ doc("folder_key") }}'
      - name: has_several_judges
        data_type: boolean
        description: Whether more than one model answered the run's steps, so that its figures mix those models.
      - name: judge_spec
        data_type: string
        description: The value of `run --judge`, such as `chat:MODEL`. NULL for a run that was made without it.
      - name: previous_run_name
        data_type: string
        description: The previous run with the same experiment and label, if both have a valid episode.

unit_tests:
  - name: the_current_run_is_the_newest_with_a_valid_episode_in_its_experiment
    model: runs
    given:
      - input: ref('int_runs')
        format: csv
        rows: |
          folder_key,run_name,subject,label,run_order
          1,superseded,a,off,1
          2,current,a,off,2
          3,all corrupt,a,off,3
          4,other subject,b,off,4
          5,policy score,b,score,5
      - input: ref('int_episodes')
        rows: [{folder_key: 1}, {folder_key: 2}, {folder_key: 4}, {folder_key: 5}]
      - input: ref('int_run_judges')
        rows: []
    expect:
      format: csv
      rows: |
        run_name,is_current
        superseded,false
        current,true
        all corrupt,false
        other subject,true
        policy score,false
