with

versions as (
    select * from {{ ref('int_prediction_versions') }}
    where not is_retired
),

prices as (
    select * from {{ ref('stg_prices') }}
),

priced as (
    select
        totals.*,
        {{ answer_cost('totals', 'answering', 'asked') }} as cost_usd
    from {{ ref('int_row_totals') }} as totals
    inner join versions on totals.folder_key = versions.folder_key
    left join prices as answering on {{ is_in_force('answering', 'totals.model', 'versions.observed_at') }}
    left join prices as asked on {{ is_in_force('asked', 'totals.judge', 'versions.observed_at') }}
    where totals.is_valid
),

usage as (
    select
        folder_key,
        judge,
        role,
        {{ total('answered') }} as answered,
        {{ total('items - answered') }} as failed,
        {{ total('refused') }} as refused,
        cast({{ complete('sum', 'input_tokens') }} as bigint) as input_tokens,
        cast({{ complete('sum', 'output_tokens') }} as bigint) as output_tokens,
        {{ complete('sum', 'cost_usd') }} as cost_usd
    from priced
    group by folder_key, judge, role
),

latencies as (
    select
        folder_key,
        judge,
        {{ percentile('latency_ms', 0.5) }} as p50,
        {{ percentile('latency_ms', 0.95) }} as p95
    from {{ ref('stg_predictions') }}
    where latency_ms is not null
    group by folder_key, judge
)

select
    versions.subject,
    versions.version,
    usage.judge,
    versions.observed_at,
    versions.is_current,
    usage.role,
    usage.answered,
    usage.failed,
    usage.refused,
    latencies.p50 as latency_ms_p50,
    latencies.p95 as latency_ms_p95,
    usage.input_tokens,
    usage.output_tokens,
    usage.cost_usd,
    {{ ratio('1000 * usage.cost_usd', 'usage.answered + usage.failed') }} as cost_per_1000_usd
from usage
inner join versions on usage.folder_key = versions.folder_key
left join latencies on {{ same('usage', 'latencies', 'folder_key, judge') }}
order by versions.subject, versions.version, usage.judge
