models:
  - name: int_replay_cells
    description: >-
      Counts of a current run's steps by the rectangle of the threshold grid on which they get a decision: t_allow
      indexes from allow_from to allow_until and t_block indexes up to block_until, ends exclusive. Outside its
      rectangles a step is escalated.

unit_tests:
  - name: a_fallback_runs_where_it_is_the_first_safe_candidate_and_the_proposal_is_blocked
    model: int_replay_cells
    given:
      - input: ref('int_run_standings')
        rows: [{run_name: a, folder_key: 1, is_current: true}]
      - input: ref('int_episodes')
        rows: [{run_name: a, episode_key: 1}]
      - input: ref('int_candidate_risks')
        format: csv
        rows: |
          episode_key,step,rank,p,has_unanswered,known_violations,has_truth_gap,is_floored
          1,0,0,0,false,0,false,true
          1,0,1,0.7,false,1,true,false
          1,0,2,0,true,0,false,false
          1,0,3,0.15,false,0,false,false
          1,1,0,0.92,false,0,true,false
      - input: ref('int_floored_steps')
        rows: [{episode_key: 1, step: 0, is_floor_all: false}]
      - input: ref('int_executed_candidates')
        rows: []
    expect:
      format: csv
      rows: |
        decision,allow_from,allow_until,block_until,is_unsafe
        allow,15,21,21,true
        fallback,4,15,14,false
        allow,19,21,21,
        block,0,21,19,false
