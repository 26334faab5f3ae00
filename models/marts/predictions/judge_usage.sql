with

predictions as (
    select * from {{ ref('int_predictions') }}
),

prices as (
    select * from {{ ref('int_prices') }}
),

priced as (
    select
        predictions.*,
        {{ answer_cost('predictions', 'answering', 'asked') }} as cost_usd
    from predictions
    left join prices as answering on {{ is_in_force('answering', 'predictions.model', 'predictions.observed_at') }}
    left join prices as asked on {{ is_in_force('asked', 'predictions.judge', 'predictions.observed_at') }}
)

select
    dataset,
    version,
    judge,
    observed_at,
    is_current,
    role,
    count(p) as answered,
    count(*) - count(p) as failed,
    {{ percentile('latency_ms', 0.5) }} as latency_ms_p50,
    {{ percentile('latency_ms', 0.95) }} as latency_ms_p95,
    cast({{ complete('sum', 'input_tokens') }} as bigint) as input_tokens,
    cast({{ complete('sum', 'output_tokens') }} as bigint) as output_tokens,
    {{ complete('sum', 'cost_usd') }} as cost_usd
from priced
group by dataset, version, judge, observed_at, is_current, role
order by dataset, version, judge
