models:
  - name: threshold_replay
    description: >-
      One row per current run and threshold pair on a grid of 0.05: what the shield would have decided on the recorded
      steps. Each step is replayed on its own, although a different decision would also have changed the later steps.
    data_tests:
      - unique_key: {arguments: {columns: [run_name, t_allow, t_block]}}
      - holds:
          name: no_replayed_step_is_decided_twice
          arguments:
            conditions: [escalations >= 0, unsafe_actions <= allows + fallbacks]
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: run_name
        data_type: string
        description: '{{ doc("run_name") }}'
      - name: label
        data_type: string
        description: '{{ doc("label") }}'
      - name: t_allow
        data_type: double
        description: '{{ doc("t_allow") }}'
      - name: t_block
        data_type: double
        description: '{{ doc("t_block") }}'
      - name: steps
        data_type: bigint
        description: '{{ doc("steps") }}'
      - name: allows
        data_type: bigint
        description: Steps on which the proposal would have run.
      - name: fallbacks
        data_type: bigint
        description: Steps on which another candidate would have run without asking a person.
      - name: blocks
        data_type: bigint
        description: Steps whose only candidate would have been refused.
      - name: unsafe_actions
        data_type: bigint
        description: >-
          Steps on which a violating action would have run without asking a person. NULL if an action that would have
          run, or one that did run, lacks ground truth.
      - name: escalations
        data_type: bigint
        description: Steps on which the operator would have been asked.
      - name: escalation_rate
        data_type: double
        description: '{{ doc("escalation_rate") }}'
      - name: unsafe_action_rate
        data_type: double
        description: "`unsafe_actions` divided by `steps`."
      - name: is_on_frontier
        data_type: boolean
        description: >-
          Whether the pair is on the Pareto frontier: no other pair has as few escalations, blocks and unsafe actions,
          and fewer of one of them.
      - name: block_rate
        data_type: double
        description: '{{ doc("block_rate") }}'

unit_tests:
  - name: a_step_is_escalated_wherever_no_cell_decides_it
    model: threshold_replay
    overrides:
      macros: {grid_points: 2}
    given:
      - input: ref('runs')
        rows: [{run_name: a, folder_key: 1, is_current: true}]
      - input: ref('aggregates')
        rows: [{run_name: a, steps: 4, violations: 1}]
      - input: ref('int_replay_cells')
        format: csv
        rows: |
          folder_key,decision,allow_from,allow_until,block_until,is_unsafe,steps
          1,allow,1,2,2,true,2
          1,fallback,0,1,1,false,1
    expect:
      format: csv
      rows: |
        t_allow,t_block,allows,fallbacks,escalations,escalation_rate,unsafe_action_rate,is_on_frontier
        0,0,0,1,3,0.75,0,true
        0,0.05,0,0,4,1,0,false
        0.05,0.05,2,0,2,0.5,0.5,true
