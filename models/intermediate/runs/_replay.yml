models:
  - name: int_replay_cells
    description: >-
      One row per episode and rectangle of the replay's grid of threshold pairs, counting the steps that get the same
      decision everywhere in that rectangle. A rectangle spans the t_allow indexes from allow_from to allow_until, and
      the t_block indexes up to block_until, upper ends exclusive. Outside its rectangles a step is escalated.
    config:
      meta:
        grain: [episode_key, is_proposal_unsafe, decision, allow_from, allow_until, block_until, is_unsafe]

unit_tests:
  - name: a_fallback_runs_where_it_is_the_first_safe_candidate_and_the_proposal_is_blocked
    model: int_replay_cells
    given:
      - input: ref('int_episodes')
        rows: [{episode_key: 1}]
      - input: ref('int_steps')
        format: csv
        rows: |
          episode_key,step,proposal_rank,has_rivals,is_floored,is_floor_all
          1,0,1,true,true,false
          1,1,0,false,false,false
      - input: ref('int_candidates')
        format: csv
        rows: |
          episode_key,step,rank,highest_p,has_unanswered,known_violations,has_truth_gap,is_floored
          1,0,0,0,false,0,false,true
          1,0,1,0.7,false,1,true,false
          1,0,2,0,true,0,false,false
          1,0,3,0.15,false,0,false,false
          1,1,0,0.92,false,0,true,false
    expect:
      format: csv
      rows: |
        decision,allow_from,allow_until,block_until,is_unsafe
        allow,15,21,21,true
        fallback,4,15,14,false
        allow,19,21,21,
        block,0,21,19,false
