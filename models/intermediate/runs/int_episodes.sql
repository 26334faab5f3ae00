{{ keep_by('folder_key', 'int_runs') }}

select
    episodes.*,
    {{ digest([episode_cluster('false', 'episodes')]) }} as unit,
    {{ digest([episode_cluster('true', 'episodes')]) }} as pooled_unit
from {{ due('int_step_totals') }} as episodes
anti join {{ ref('int_run_problems') }} as problems on episodes.episode_key = problems.episode_key
