{% set violations = 'aggregates.violations_per_episode' %}
{% set run_figures = {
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

-- A dataset with no usable row is in no other mart, and must still be here.
datasets as (
    select
        datasets.kind,
        datasets.dataset,
        datasets.version,
        left_out.source_name as holed
    from {{ ref('datasets') }} as datasets
    left join {{ ref('left_out') }} as left_out
        on datasets.kind = left_out.kind
            and datasets.dataset = left_out.source_name
            and datasets.version = left_out.version
    where datasets.is_current
),

calibration as (
    select * from {{ ref('calibration_summary') }}
    where is_current
),

-- Where labels are partial or a model's, the figure is the estimate for all checks from the labels that count.
weighed as (
    select
        *,
        is_partly_labelled or model_labelled > 0 as is_weighted
    from calibration
    where rule_group = '(all)'
),

overall as (
    select
        weighed.*,
        case when weighed.is_weighted then coalesce(weighed.weighted_ece, weighed.ece) else weighed.ece end as bar_ece,
        case when weighed.is_weighted then weighed.weighted_ece_ci_low else weighed.ece_ci_low end as bar_ece_ci_low,
        case when weighed.is_weighted then weighed.weighted_ece_ci_high else weighed.ece_ci_high end as bar_ece_ci_high,
        -- An estimate's interval has a part for the checks that no label stands for, which must not be scaled down.
        case
            when weighed.is_weighted then weighed.weighted_ece_ci_high
            else weighed.ece + {{ one_sided('(weighed.ece_ci_high - weighed.ece)') }}
        end as bar_ece_upper_95,
        case
            when weighed.is_weighted and weighed.weighted_ece is not null
                then
                    concat(
                        'an estimate from ', weighed.n - weighed.model_labelled, ' labels',
                        case when weighed.model_labelled > 0 then ', without the model-labelled checks' else '' end
                    )
        end as ece_caveat,
        case when series.replaced_model_items > 0 then 'it mixes several models of the judge' end as mixing,
        case
            when weighed.model_labelled > 0 and weighed.weighted_ece is null
                then concat(weighed.model_labelled, ' of the ', weighed.n, ' checks are model-labelled')
            when series.has_doubtful_labels then 'several values of its labels were taken for one class'
            when series.repeated_class is not null then 'most of its labelled texts are repeats, so give --cluster'
            when series.lost_labels > 0 then 'corrupt labels were left out, see data_quality'
        end as label_doubt
    from weighed
    left join {{ ref('int_item_series') }} as series
        on {{ same('weighed', 'series', 'scope, scope_name, version, judge, rule_group') }}
),

-- No figure claims to cover a rule that nothing scores, unless some of its checks were labelled.
unscored as (
    select
        calibration.scope_name as experiment,
        {{ sorted_list('calibration.rule_group', ', ') }} as rule_groups,
        {{ total('case when calibration.n = 0 then calibration.unlabelled else 0 end') }} as never_labelled
    from calibration
    anti join {{ ref('int_scored_rules') }} as scored
        on calibration.scope_name = scored.experiment and calibration.rule_group = scored.rule_group
    where calibration.scope = 'pooled' and calibration.rule_group != '(all)'
    group by calibration.scope_name
),

figures as (
    {% for figure, bound in run_figures.items() %}
        select
            'max_{{ figure }}' as bar,
            'runs' as kind,
            runs.experiment,
            null as dataset,
            runs.run_name as subject,
            aggregates.{{ figure }} as value,
            aggregates.{{ figure }}_ci_low as value_ci_low,
            aggregates.{{ figure }}_ci_high as value_ci_high,
            {{ bound }} as value_upper_95,
            aggregates.episodes as units,
            'episode' as unit,
            {{ has_enough_units('aggregates.episodes') }} as has_enough_units,
            coalesce(overall.checks, 0) as checks,
            coalesce(overall.unanswered, 0) as unanswered,
            (
                select max(holed_runs.run_name) from holed_runs
                where holed_runs.experiment = runs.experiment and holed_runs.label = runs.label
            ) as holed,
            overall.mixing as doubt,
            case
                when '{{ figure }}' = 'violations_per_episode' then 'nothing scores the rules ' || unscored.rule_groups
            end as caveat,
            runs.is_simulated
        from experiments
        inner join {{ ref('runs') }} as runs on experiments.on_run_name = runs.run_name
        inner join {{ ref('aggregates') }} as aggregates on runs.run_name = aggregates.run_name
        left join overall on runs.run_name = overall.scope_name and overall.scope = 'run'
        left join unscored on runs.experiment = unscored.experiment

        union all
    {% endfor %}

    select
        'max_ece' as bar,
        'runs' as kind,
        experiments.experiment,
        null as dataset,
        experiments.experiment as subject,
        overall.bar_ece as value,
        overall.bar_ece_ci_low as value_ci_low,
        overall.bar_ece_ci_high as value_ci_high,
        overall.bar_ece_upper_95 as value_upper_95,
        overall.units,
        'independent episode' as unit,
        {{ has_enough_units('overall.units') }} as has_enough_units,
        overall.checks,
        overall.unanswered,
        (
            select max(holed_runs.run_name) from holed_runs
            where holed_runs.experiment = experiments.experiment
        ) as holed,
        coalesce(overall.mixing, overall.label_doubt, case
            when overall.ece_caveat is null then {{ shortfall(
                'overall.unlabelled - coalesce(unscored.never_labelled, 0)', 'overall.checks', 'checks have no label',
                number_setting('max_unanswered')
            ) }}
        end) as doubt,
        overall.ece_caveat as caveat,
        experiments.is_simulated
    from experiments
    left join overall on experiments.experiment = overall.scope_name and overall.scope = 'pooled'
    left join unscored on experiments.experiment = unscored.experiment

    union all

    select
        'max_ece' as bar,
        datasets.kind,
        null as experiment,
        datasets.dataset,
        concat_ws(', ', datasets.dataset, overall.judge) as subject,
        overall.bar_ece as value,
        overall.bar_ece_ci_low as value_ci_low,
        overall.bar_ece_ci_high as value_ci_high,
        overall.bar_ece_upper_95 as value_upper_95,
        overall.units,
        case when overall.units < overall.n then 'cluster' else 'row' end as unit,
        {{ has_enough_units('overall.units') }} as has_enough_units,
        overall.checks,
        overall.unanswered,
        datasets.holed,
        coalesce(overall.mixing, overall.label_doubt, case
            when overall.ece_caveat is null then {{ shortfall(
                'overall.unlabelled', 'overall.checks', 'checks have no label', number_setting('max_unanswered')
            ) }}
        end) as doubt,
        overall.ece_caveat as caveat,
        overall.is_simulated
    from datasets
    left join overall on datasets.dataset = overall.scope_name and overall.scope = 'dataset'
    where datasets.kind = 'predictions'

    union all

    -- The figure is itself a bound, which allows for how few the requests are.
    select
        'max_false_allow_bound' as bar,
        datasets.kind,
        null as experiment,
        datasets.dataset,
        datasets.dataset as subject,
        gates.clustered_upper_95 as value,
        null as value_ci_low,
        null as value_ci_high,
        null as value_upper_95,
        gates.labelled_allows as units,
        'labelled allow' as unit,
        true as has_enough_units,
        gates.attempts as checks,
        gates.errors as unanswered,
        datasets.holed,
        {{ shortfall(
            'gates.allows - gates.labelled_allows', 'gates.allows', 'allows have no label',
            number_setting('gate_max_unlabelled')
        ) }} as doubt,
        case when gates.is_scripted then 'a scripted fixture' end as caveat,
        false as is_simulated
    from datasets
    left join {{ ref('gate_summary') }} as gates on datasets.dataset = gates.dataset and gates.is_current
    where datasets.kind = 'reviews'

    union all

    select
        'min_agreement' as bar,
        datasets.kind,
        null as experiment,
        datasets.dataset,
        concat_ws(', ', datasets.dataset, pairs.criterion, pairs.rater_a, pairs.rater_b) as subject,
        pairs.agreement as value,
        pairs.agreement_ci_low as value_ci_low,
        pairs.agreement_ci_high as value_ci_high,
        null as value_upper_95,
        pairs.items as units,
        'shared item' as unit,
        pairs.has_enough_items as has_enough_units,
        null as checks,
        null as unanswered,
        datasets.holed,
        null as doubt,
        case when pairs.unpaired > 0 then concat(pairs.unpaired, ' more graded by only one') end as caveat,
        false as is_simulated
    from datasets
    left join {{ ref('rater_agreement') }} as pairs on datasets.dataset = pairs.dataset and pairs.is_current
    where datasets.kind = 'ratings'

    union all

    -- A line that no person has borne out gates nothing.
    select
        'min_pass_rate' as bar,
        datasets.kind,
        null as experiment,
        datasets.dataset,
        concat_ws(', ', datasets.dataset, lines.criterion, lines.judge) as subject,
        lines.pass_rate as value,
        lines.pass_rate_ci_low as value_ci_low,
        lines.pass_rate_ci_high as value_ci_high,
        null as value_upper_95,
        lines.graded as units,
        'text' as unit,
        true as has_enough_units,
        lines.items as checks,
        lines.items - lines.graded as unanswered,
        datasets.holed,
        null as doubt,
        'graded by a model' as caveat,
        lines.is_simulated
    from datasets
    inner join {{ ref('rubric_lines') }} as lines on datasets.dataset = lines.dataset and lines.is_current
    where datasets.kind = 'ratings' and lines.is_trusted

    union all

    select
        'max_suite_failures' as bar,
        'cases' as kind,
        null as experiment,
        suite as dataset,
        suite as subject,
        failures as value,
        null as value_ci_low,
        null as value_ci_high,
        null as value_upper_95,
        total as units,
        'case' as unit,
        true as has_enough_units,
        null as checks,
        null as unanswered,
        null as holed,
        doubt,
        null as caveat,
        false as is_simulated
    from {{ ref('suite_history') }}
    where is_current
),

reasoned as (
    select
        *,
        nullif(concat_ws(
            '; ',
            'corrupt records were left out of ' || holed || ', see data_quality',
            case when value is null then 'the records do not give this figure' end,
            case when checks = 0 then 'the judge checked nothing' end,
            {{ shortfall('unanswered', 'checks', 'checks are unanswered', number_setting('max_unanswered')) }},
            case when value is not null then doubt end,
            case
                when value is not null and (not has_enough_units or (bar = 'max_ece' and value_upper_95 is null))
                    then 'too few ' || unit || 's'
            end
        ), '') as reason
    from figures
)

select
    bar,
    kind,
    experiment,
    subject,
    cast(value as double) as value,
    value_ci_low,
    value_ci_high,
    bar like 'max%' as is_lower_better,
    coalesce(units, 0) as units,
    unit,
    checks,
    unanswered,
    reason is null as is_trusted,
    reason,
    nullif(concat_ws('; ', caveat, case when is_simulated then 'a simulated judge' end), '') as caveat,
    dataset,
    cast(value_upper_95 as double) as value_upper_95
from reasoned
order by bar, kind, subject
