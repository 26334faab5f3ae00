models:
  - name: int_episode_outcomes
    description: One row per valid episode and metric, with its part of the numerator and of the denominator.
  - name: int_run_moments
    description: One row per run and metric, with the moments of its estimate.
  - name: int_run_intervals
    description: One row per run and metric that is known, with its interval. The crash rate has an exact one instead.
  - name: int_run_pairs
    description: One row per two runs whose outcomes are subtracted.
  - name: int_run_comparisons
    description: One row per pair of runs and metric, with the difference and its interval.
  - name: int_run_aspects
    description: One row per run and aspect in which compared runs should be alike; NULL where it is unknown.
