models:
  - name: experiments
    description: One row per experiment that has a current run, with the two runs that its report shows first.
    data_tests:
      - unique_key: {arguments: {columns: [subject]}}
    columns:
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: judges
        data_type: string
        description: The judge models of the experiment's current runs.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
      - name: off_run_name
        data_type: string
        description: The current run labelled `off`.
      - name: on_run_name
        data_type: string
        description: The current shield-on run at the default floor and threshold pair, with no work zone.
      - name: default_t_allow
        data_type: double
        description: The `t_allow` of the default pair.
      - name: default_t_block
        data_type: double
        description: The `t_block` of the default pair.
      - name: default_floor_s
        data_type: double
        description: The floor of the shield-on runs that `sweep` and the `pooled` scope use.
      - name: is_pair_inferred
        data_type: boolean
        description: >-
          Whether no run used the threshold pair of the settings, so that the newest run's pair is the default.
      - name: is_floor_inferred
        data_type: boolean
        description: Whether no run used the floor of the settings, so that the newest run's floor is the default.
      - name: newest_run_at
        data_type: timestamp
        description: The timestamp of the experiment's newest current run, in UTC.
      - name: is_newest
        data_type: boolean
        description: Whether this experiment has the newest run. The report shows it by default.

unit_tests:
  - name: defaults_are_the_vars_where_they_were_run_and_else_the_newest_run
    model: experiments
    overrides:
      vars: {default_t_allow: 0.3, default_t_block: 0.7, default_floor_s: 2}
    given:
      - input: ref('runs')
        format: csv
        rows: |
          subject,run_name,is_current,shield_on,t_allow,t_block,floor_s,zone_at_step,run_order
          a,default,true,true,0.3,0.7,2,,1
          a,newer pair,true,true,0.1,0.9,2,,2
          a,newer floor,true,true,0.3,0.7,0,,3
          b,older,true,true,0.2,0.8,0,,4
          b,newest,true,true,0.1,0.9,0,,5
          b,zone,true,true,0.3,0.7,2,10,6
      - input: ref('int_run_judges')
        rows: []
    expect:
      format: csv
      rows: |
        subject,on_run_name,default_t_allow,default_floor_s,is_pair_inferred,is_floor_inferred,is_newest
        a,default,0.3,2,false,false,false
        b,newest,0.1,0,true,true,true
