{{ ratio_moments(ref('int_episode_outcomes'), 'run_name, metric') }}
