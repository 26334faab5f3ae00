with

series as (
    select * from {{ ref('int_item_series') }}
),

-- A log records one cost and latency for a whole step, so they are unknown for a single rule. They are summed by
-- episode, so they are also unknown if the judge's model changed.
logged as (
    select
        series.series_key,
        episodes.live_steps,
        episodes.cost_usd,
        episodes.latency_ms_p50,
        episodes.latency_ms_p95
    from series
    inner join {{ ref('int_series_sources') }} as sources
        on series.series_key = sources.series_key and sources.gives_items
    inner join {{ ref('int_episodes') }} as episodes on sources.folder_key = episodes.folder_key
    where series.rule_group = '(all)' and series.replaced_model_items = 0 and not series.is_simulated
)

select
    series.series_key,
    usage.cost_per_1000_usd,
    usage.latency_ms_p50,
    usage.latency_ms_p95
from series
inner join {{ ref('judge_usage') }} as usage
    on series.scope = 'dataset' and {{ same('series', 'usage', 'subject, version, judge') }}

union all

-- A cached answer is free, so counting its step would make the judge look cheaper than it is.
select
    series_key,
    {{ ratio('1000 * (' ~ complete('sum', 'cost_usd') ~ ')', 'sum(live_steps)') }} as cost_per_1000_usd,
    {{ latency_of_episodes() }}
from logged
group by series_key
