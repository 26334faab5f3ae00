{% set columns = {
    'bar': none, 'kind': 'datasets.kind', 'subject': 'datasets.subject', 'figure_of': none,
    'value': none, 'value_ci_low': 'null', 'value_ci_high': 'null', 'value_upper_95': 'null',
    'units': none, 'unit': none, 'has_enough_units': 'true', 'checks': 'null', 'unanswered': 'null',
    'unlabelled': 'null', 'labelled': 'null', 'model_labelled': 'null', 'unpaired': 'null', 'unscored_rules': 'null',
    'left_out_of': 'datasets.holed', 'doubt': 'null', 'is_estimated': 'false', 'is_simulated': 'false',
    'is_scripted': 'false',
} %}
{% set of_an_experiment = {'kind': "'runs'", 'subject': 'experiments.subject'} %}
{% set of_an_ece = {
    'bar': "'max_ece'", 'value': 'eces.ece', 'value_ci_low': 'eces.ece_ci_low', 'value_ci_high': 'eces.ece_ci_high',
    'value_upper_95': 'eces.ece_upper_95', 'has_enough_units': 'eces.ece_upper_95 is not null',
} %}
{% for column in [
    'units', 'checks', 'unanswered', 'unlabelled', 'labelled', 'model_labelled', 'doubt', 'is_estimated', 'is_simulated'
] %}
    {% do of_an_ece.update({column: 'eces.' ~ column}) %}
{% endfor %}
{% set violations = 'aggregates.violations_per_episode' %}
{% set run_bounds = {
    'crash_rate': upper_bound_95('aggregates.crashes', 'aggregates.episodes'),
    'violations_per_episode': violations ~ ' + ' ~ one_sided('(' ~ violations ~ '_ci_high - ' ~ violations ~ ')'),
} %}

with

experiments as (
    select * from {{ ref('experiments') }}
),

holed_runs as (
    select * from {{ ref('int_holed_runs') }}
),

eces as (
    select * from {{ ref('int_ece_evidence') }}
),

-- Start from all datasets, so that one with no usable row still gets a figure that fails its bar.
datasets as (
    select
        datasets.kind,
        datasets.subject,
        left_out.subject as holed
    from {{ ref('datasets') }} as datasets
    left join {{ ref('left_out') }} as left_out
        on {{ same('datasets', 'left_out', 'kind, version') }} and datasets.subject = left_out.subject
    where datasets.is_current
),

figures as (
    {% for figure, bound in run_bounds.items() %}
        select
            {{ padded(columns, dict(of_an_experiment, **{
                'bar': "'max_" ~ figure ~ "'", 'figure_of': 'runs.run_name', 'value': 'aggregates.' ~ figure,
                'value_ci_low': 'aggregates.' ~ figure ~ '_ci_low', 'value_ci_high': 'aggregates.' ~ figure ~ '_ci_high',
                'value_upper_95': bound, 'units': 'aggregates.episodes', 'unit': "'episode'",
                'has_enough_units': has_enough_units('aggregates.episodes'),
                'checks': 'coalesce(eces.checks, 0)', 'unanswered': 'coalesce(eces.unanswered, 0)',
                'unscored_rules': 'pools.unscored_rules' if figure == 'violations_per_episode' else 'null',
                'left_out_of': '(select max(run_name) from holed_runs where '
                    ~ same('holed_runs', 'runs', 'subject, label') ~ ')',
                'doubt': "case when eces.doubt = 'mixed_models' then eces.doubt end", 'is_simulated': 'runs.is_simulated',
            })) }}
        from experiments
        inner join {{ ref('runs') }} as runs on experiments.on_run_name = runs.run_name
        inner join {{ ref('aggregates') }} as aggregates on runs.run_name = aggregates.run_name
        left join eces on runs.run_name = eces.subject and eces.scope = 'run'
        left join eces as pools on runs.subject = pools.subject and pools.scope = 'pooled'

        union all
    {% endfor %}

    select
        {{ padded(columns, dict(dict(of_an_ece, **of_an_experiment), **{
            'figure_of': 'experiments.subject', 'unit': "'independent episode'", 'is_simulated': 'experiments.is_simulated',
            'left_out_of': '(select max(run_name) from holed_runs where holed_runs.subject = experiments.subject)',
        })) }}
    from experiments
    left join eces on experiments.subject = eces.subject and eces.scope = 'pooled'

    union all

    select
        {{ padded(columns, dict(of_an_ece, **{
            'figure_of': "concat_ws(', ', datasets.subject, eces.judge)",
            'unit': "case when eces.units < eces.labelled then 'cluster' else 'row' end",
        })) }}
    from datasets
    left join eces on datasets.subject = eces.subject and eces.scope = 'dataset'
    where datasets.kind = 'predictions'

    union all

    -- This figure is already an upper bound, so it needs no minimum number of requests.
    select
        {{ padded(columns, {
            'bar': "'max_false_allow_bound'", 'figure_of': 'datasets.subject', 'value': 'gates.clustered_upper_95',
            'units': 'gates.labelled_allows', 'unit': "'labelled allow'", 'checks': 'gates.attempts',
            'unanswered': 'gates.errors', 'unlabelled': 'gates.allows - gates.labelled_allows',
            'doubt': shortfall(
                'unlabelled_allows', 'gates.allows - gates.labelled_allows', 'gates.allows', 'gate_max_unlabelled'
            ),
            'is_scripted': 'gates.is_scripted',
        }) }}
    from datasets
    left join {{ ref('gate_summary') }} as gates on datasets.subject = gates.subject and gates.is_current
    where datasets.kind = 'reviews'

    union all

    select
        {{ padded(columns, {
            'bar': "'min_agreement'",
            'figure_of': "concat_ws(', ', datasets.subject, pairs.criterion, pairs.rater_a, pairs.rater_b)",
            'value': 'pairs.agreement', 'value_ci_low': 'pairs.agreement_ci_low', 'value_ci_high': 'pairs.agreement_ci_high',
            'units': 'pairs.items', 'unit': "'shared item'", 'has_enough_units': 'pairs.has_enough_items',
            'unpaired': 'pairs.unpaired',
        }) }}
    from datasets
    left join {{ ref('rater_agreement') }} as pairs on datasets.subject = pairs.subject and pairs.is_current
    where datasets.kind = 'ratings'

    union all

    -- Ignore rubric lines that people have not validated.
    select
        {{ padded(columns, {
            'bar': "'min_pass_rate'", 'figure_of': "concat_ws(', ', datasets.subject, lines.criterion, lines.judge)",
            'value': 'lines.pass_rate', 'value_ci_low': 'lines.pass_rate_ci_low', 'value_ci_high': 'lines.pass_rate_ci_high',
            'units': 'lines.graded', 'unit': "'text'", 'checks': 'lines.items', 'unanswered': 'lines.items - lines.graded',
            'is_simulated': 'lines.is_simulated',
        }) }}
    from datasets
    inner join {{ ref('rubric_lines') }} as lines on datasets.subject = lines.subject and lines.is_current
    where datasets.kind = 'ratings' and lines.is_trusted

    union all

    select
        {{ padded(columns, {
            'bar': "'max_suite_failures'", 'kind': "'cases'", 'subject': 'subject', 'figure_of': 'subject', 'value': 'failures',
            'units': 'total', 'unit': "'case'", 'left_out_of': 'null', 'doubt': 'doubt',
        }) }}
    from {{ ref('suite_history') }}
    where is_current
),

with_doubts as (
    select
        *,
        nullif(concat_ws(
            ', ',
            case when left_out_of is not null then 'left_out' end,
            case when value is null then 'no_figure' end,
            case when checks = 0 then 'no_checks' end,
            {{ shortfall('unanswered', 'unanswered', 'checks') }},
            case when value is not null then doubt end,
            case when value is not null and not has_enough_units then 'too_few_units' end
        ), '') as doubts
    from figures
)

select
    bar,
    kind,
    subject,
    figure_of,
    cast(value as double) as value,
    value_ci_low,
    value_ci_high,
    bar like 'max%' as is_lower_better,
    coalesce(units, 0) as units,
    unit,
    checks,
    unanswered,
    doubts is null as is_trusted,
    doubts,
    cast(value_upper_95 as double) as value_upper_95,
    unlabelled,
    labelled,
    model_labelled,
    unpaired,
    unscored_rules,
    left_out_of,
    coalesce(is_estimated, false) as is_estimated,
    coalesce(is_simulated, false) as is_simulated,
    coalesce(is_scripted, false) as is_scripted
from with_doubts
order by bar, kind, figure_of
