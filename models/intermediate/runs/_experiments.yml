models:
  - name: int_run_standings
    description: >-
      One row per run. It is a contender if it has a valid episode, and current if it is the newest contender
      with its label.
  - name: int_experiments
    description: One row per experiment that has a current run, with the runs that its report leads with.
  - name: int_pooled_runs
    description: One row per run in its experiment's pool.
  - name: int_holed_runs
    description: One row per configuration and run, among its latest, from which corrupt records were left out.
  - name: int_swept_runs
    description: One row per current shield-on run without a zone.

unit_tests:
  - name: the_current_run_is_the_newest_with_a_valid_episode_in_its_experiment
    model: int_run_standings
    given:
      - input: ref('int_runs')
        format: csv
        rows: |
          folder_key,run_name,experiment,label,run_order
          1,superseded,a,off,1
          2,current,a,off,2
          3,all corrupt,a,off,3
          4,other experiment,b,off,4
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
        other experiment,true
        policy score,false

  - name: defaults_are_the_vars_where_they_were_run_and_else_the_newest_run
    model: int_experiments
    overrides:
      vars: {default_t_allow: 0.3, default_t_block: 0.7, default_floor_s: 2}
    given:
      - input: ref('int_run_standings')
        format: csv
        rows: |
          experiment,run_name,is_current,shield_on,t_allow,t_block,floor_s,zone_at_step,run_order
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
        experiment,on_run_name,default_t_allow,default_floor_s,is_pair_inferred,is_floor_inferred,is_newest
        a,default,0.3,2,false,false,false
        b,newest,0.1,0,true,true,true
