{{ keep_by('folder_key', 'int_folder_inputs', only="kind = 'runs'") }}

with

sources as (
    select * from {{ due('int_sources') }}
    where rule_key is not null
),

open_sources as (
    select * from sources
    where not is_complete
),

-- A check is sampled for labelling by its action's score, so that score decides its stratum.
actions as (
    select
        candidates.episode_key,
        candidates.step,
        candidates.rank,
        candidates.rank = steps.proposal_rank as is_proposal,
        steps.model,
        case when not candidates.has_unanswered then candidates.highest_p end as shared_p
    from {{ due('int_candidates') }} as candidates
    semi join open_sources on candidates.folder_key = open_sources.folder_key
    inner join {{ due('int_steps') }} as steps on {{ same('candidates', 'steps', 'episode_key, step') }}
),

{% set sums %}
    {{ calibration_bin('checks.p') }} as bin,
    checks.label_source,
    checks.is_model_label,
    count(*) as checks,
    {{ total(outcome('checks.label')) }} as positives,
    {{ calibration_sums('checks.p', 'checks.label') }}
{% endset %}

sums as (
    select
        checks.folder_key,
        checks.episode_key,
        checks.rule_key,
        true as is_complete,
        'complete' as part,
        0 as level,
        {{ sums }}
    from {{ due('int_checks') }} as checks
    where checks.ground_truth is not null
    group by all

    union all

    select
        checks.folder_key,
        checks.episode_key,
        checks.rule_key,
        false as is_complete,
        {{ part('false', 'actions.model', 'actions.is_proposal', 'actions.shared_p') }} as part,
        {{ level('false', 'actions.shared_p', grid_fineness('actions.shared_p', '1e0')) }} as level,
        {{ sums }}
    from {{ due('int_checks') }} as checks
    inner join open_sources on {{ same('checks', 'open_sources', 'folder_key, rule_key') }}
    inner join actions on {{ same('checks', 'actions', 'episode_key, step, rank') }}
    group by all
)

-- Only labelled checks are summed by unit, so the others drop their unit and merge.
select
    sources.folder_key,
    sources.source_key,
    sources.rule_key,
    case when sums.label_source is not null then episodes.unit end as unit,
    case when sums.label_source is not null then episodes.pooled_unit end as pooled_unit,
    sums.part,
    sums.level,
    sums.bin,
    sums.label_source,
    sums.is_model_label,
    {{ total('sums.checks') }} as checks,
    {{ total('sums.positives') }} as positives,
    sum(sums.sum_p) as sum_p,
    sum(sums.sum_squared_error) as sum_squared_error,
    sum(sums.sum_log_loss) as sum_log_loss,
    {{ total('sums.correct') }} as correct
from sums
inner join {{ due('int_episodes') }} as episodes on sums.episode_key = episodes.episode_key
inner join sources on {{ same('sums', 'sources', 'folder_key, rule_key, is_complete') }}
group by all
