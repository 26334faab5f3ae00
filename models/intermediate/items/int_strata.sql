{#
    Weights the labels as a stratified sample, so that each label represents the items with similar scores. A stratum is
    about ten consecutive labels in score order, together with the unlabelled levels just below each. The weight is the
    stratum's items per label, so it follows the labelling rate however that varies with the score.
#}
{{ keep_by('series_key', 'int_series_sources') }}

{% set part = 'series_key, population, part' %}
{% set spacing -%}
    case when sum(labels) over {0} >= 5 then 1e0 * sum(gap + items) over {0} / sum(labels) over {0} end
{%- endset %}

with

levels as (
    select
        *,
        sum(labels) over whole = sum(items) over whole as is_all_labelled
    from {{ due('int_levels') }}
    window whole as (partition by series_key, population)
),

placed as (
    select
        *,
        sum(items) over up_to as items_up_to,
        (sum(labels) over up_to) - labels as labels_under
    from levels
    window up_to as (partition by {{ part }} order by level rows unbounded preceding)
),

-- The levels that have a label. `gap` counts the items between each one and the labelled level below it.
anchors as (
    select
        *,
        items_up_to - items - lag(items_up_to, 1, 0) over (partition by {{ part }} order by level) as gap
    from placed
    where labels > 0
),

-- A spacing is the number of items per label. By chance, a gap seldom exceeds 12 spacings anywhere, or 5 in one given
-- place, such as below the lowest label. No label represents the items in a larger gap.
spaced as (
    select
        *,
        {{ spacing.format('lower_ten') }} as spacing_under,
        {{ spacing.format('higher_ten') }} as spacing_over,
        case when labels >= 5 then 1e0 * items / labels end as spacing_here
    from anchors
    window
        lower_ten as (partition by {{ part }} order by level rows between 10 preceding and 1 preceding),
        higher_ten as (partition by {{ part }} order by level rows between 1 following and 10 following)
),

judged as (
    select
        *,
        coalesce(
            gap > case when labels_under = 0 then 5 else 12 end * greatest(spacing_under, spacing_here, spacing_over),
            false
        ) as is_gap_unreached,
        -- Start a new stratum wherever the labels become much denser or sparser.
        coalesce(1e0 * (gap + items) / labels > 20 * least(spacing_under, spacing_over), false) as stands_alone
    from spaced
),

stretches as (
    select
        *,
        sum(case when stands_alone then 1 else 0 end) over up_to * 2 - cast(stands_alone as int) as stretch
    from judged
    window up_to as (partition by {{ part }} order by level rows unbounded preceding)
),

-- Cut each stretch into at most 50 strata, with about the same number of labels in each.
blocks as (
    select
        *,
        floor(
            {{ clip('floor(sum(labels) over whole / 10e0)', 1, 50) }}
            * (labels_under - min(labels_under) over whole + labels / 2e0) / sum(labels) over whole
        ) as block
    from stretches
    window whole as (partition by {{ part }}, stretch)
),

-- Levels above the highest label get no stratum, since the violation rate of lower scores would be optimistic for them.
assigned as (
    select
        placed.*,
        blocks.stretch,
        blocks.block,
        blocks.block is not null and (placed.labels > 0 or not blocks.is_gap_unreached) as is_reached
    from placed
    left join blocks on {{ same('placed', 'blocks', part ~ ', labels_under') }}
)

select
    {{ part }},
    level,
    items,
    labels,
    sum_p,
    scored,
    unanswered,
    lowest_cell,
    highest_cell,
    is_all_labelled,
    cast(sum(labels) over stratum as bigint) as stratum_labels,
    {{ ratio('sum(violations) over stratum', 'sum(labels) over stratum') }} as stratum_rate,
    -- Round to 1/1024, so that sums of weights do not depend on their order. NULL if no label represents the level.
    floor({{ ratio('1024 * sum(items) over stratum', 'sum(labels) over stratum') }} + 0.5e0) / 1024 as weight
from assigned
window stratum as (partition by {{ part }}, stretch, block, is_reached)
