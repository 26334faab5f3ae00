{#
    Both kappas are 1 - observed / expected. Observed is the mean distance between the two raters' grades of the same
    item, and expected is the mean distance between their grades of any two items. Unweighted, different grades are 1
    apart. Weighted, the distance is the square of their difference.
#}
{% set pair = 'folder_key, criterion, rater_a, rater_b' %}

with

graded as (
    select
        {{ pair }},
        category_a,
        category_b,
        level_a,
        level_b,
        items
    from {{ ref('int_rating_cells') }}
    where category_a is not null and category_b is not null

    union all

    select
        folder_key,
        '(all)' as criterion,
        labeler_a as rater_a,
        labeler_b as rater_b,
        cast(label_a as string) as category_a,
        cast(label_b as string) as category_b,
        null as level_a,
        null as level_b,
        items
    from {{ ref('int_label_cells') }}
),

cells as (
    select
        *,
        {{ ratio('items', 'sum(items) over pair') }} as share
    from graded
    window pair as (partition by {{ pair }})
),

categories as (
    select
        {{ pair }},
        category,
        sum(case when side = 'a' then share else 0 end) as share_a,
        sum(case when side = 'b' then share else 0 end) as share_b
    from (
        {% for side in ['a', 'b'] %}
            select
                *,
                '{{ side }}' as side,
                category_{{ side }} as category
            from cells
            {{ 'union all' if not loop.last }}
        {% endfor %}
    )
    group by {{ pair }}, category
),

centred as (
    select
        *,
        sum(share * level_a) over pair as mean_a,
        sum(share * level_b) over pair as mean_b
    from cells
    where level_a is not null
    window pair as (partition by {{ pair }})
),

-- reach_a is the mean distance from this cell's grade by A to all of B's grades, and reach_b the reverse.
distances as (
    select
        cells.folder_key,
        cells.criterion,
        cells.rater_a,
        cells.rater_b,
        false as is_weighted,
        cells.items,
        cells.share,
        case when cells.category_a = cells.category_b then 0 else 1 end as distance,
        1 - of_a.share_b as reach_a,
        1 - of_b.share_a as reach_b,
        case when of_a.share_a + of_a.share_b < 2 then 1 else 0 end as widest
    from cells
    inner join categories as of_a on {{ same('cells', 'of_a', pair) }} and cells.category_a = of_a.category
    inner join categories as of_b on {{ same('cells', 'of_b', pair) }} and cells.category_b = of_b.category

    union all

    select
        {{ pair }},
        true as is_weighted,
        items,
        share,
        power(level_a - level_b, 2) as distance,
        power(level_a - mean_b, 2) + sum(share * power(level_b - mean_b, 2)) over pair as reach_a,
        power(level_b - mean_a, 2) + sum(share * power(level_a - mean_a, 2)) over pair as reach_b,
        power(max(greatest(level_a, level_b)) over pair - min(least(level_a, level_b)) over pair, 2) as widest
    from centred
    window pair as (partition by {{ pair }})
),

-- An item's influence is how far it moves kappa, times the number of items.
influences as (
    select
        *,
        sum(share * distance) over series as observed,
        case when max(widest) over series > 0 then sum(share * reach_a) over series end as expected,
        (observed / expected * (reach_a + reach_b - expected) - distance) / expected as influence
    from distances
    window series as (partition by {{ pair }}, is_weighted)
),

moments as (
    select
        {{ pair }},
        is_weighted,
        sum(items) as units,
        sum(items) as size,
        sum(items) - 1e0 as df,
        1 - max(observed) / max(expected) as estimate,
        {{ ratio('sum(share * power(influence, 2))', 'sum(items) - 1') }} as variance,
        sum(share * power(influence, 3)) / power(sum(items), 2) as raw_third_moment,
        -- Where nearly all grades are alike, one disagreement moves kappa far.
        1 - max(widest) / max(expected) as if_all_disagreed
    from influences
    group by {{ pair }}, is_weighted
),

-- A few disagreements make the skewness so large that fully correcting for it would leave no lower end, so cap it.
tempered as (
    select
        *,
        0.3e0 * power(variance, 1.5e0) as most_skewed,
        {{ clip('raw_third_moment', '-most_skewed', 'most_skewed') }} as third_moment
    from moments
),

intervals as (
    {{ with_interval('tempered', 'if_all_disagreed', 1) }}
)

select
    {{ pair }},
    is_weighted,
    estimate as kappa,
    case when estimate is not null then {{ clip('ci_low', -1, 1) }} end as ci_low,
    case when estimate is not null then ci_high end as ci_high
from intervals
