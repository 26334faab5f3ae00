with

rules as (
    select * from {{ ref('stg_rules') }}
),

runs as (
    select * from {{ ref('int_runs') }}
    where not is_retired
),

presets as (
    select * from {{ ref('preset_rules') }}
),

counts as (
    select
        folder_key,
        rule_key,
        sum(with_ground_truth) > 0 as has_ground_truth,
        sum(with_ground_truth) < sum(checks) as has_open_checks
    from {{ ref('int_rule_checks') }}
    group by folder_key, rule_key
),

named as (
    select
        runs.subject,
        rules.folder_key,
        rules.rule_key,
        rules.constraint_id,
        coalesce(rules.rule_text, rules.constraint_id) as rule_text,
        rules.checker is not null as has_checker,
        coalesce(counts.has_ground_truth, false) as has_ground_truth,
        coalesce(counts.has_open_checks, false) as has_open_checks,
        -- Ignore a checker called (all), so that it cannot be mistaken for the group of all rules.
        coalesce(nullif(rules.checker, '(all)'), presets.preset) as given_name
    from rules
    inner join runs on rules.folder_key = runs.folder_key
    left join counts on {{ same('rules', 'counts', 'folder_key, rule_key') }}
    left join presets on rules.rule_text = presets.rule_text
),

slugs as (
    select distinct
        rule_text,
        trim(both '-' from left(trim(both '-' from {{ hyphenate('lower(rule_text)') }}), 60)) as slug
    from named
    where given_name is null
),

slug_claims as (
    select
        *,
        count(*) over (partition by slug) as texts
    from slugs
),

unique_slugs as (
    select
        slug_claims.rule_text,
        case
            when slug_claims.slug = '' then left(md5(slug_claims.rule_text), 8)
            when slug_claims.texts > 1 or slug_claims.slug in (select named.given_name from named)
                then slug_claims.slug || '-' || left(md5(slug_claims.rule_text), 8)
            else slug_claims.slug
        end as slug
    from slug_claims
)

select
    named.subject,
    named.folder_key,
    named.rule_key,
    named.constraint_id,
    named.rule_text,
    named.has_open_checks,
    -- Look across the whole experiment, so that a rule cannot drop out of the violations by losing its ground truth.
    named.has_checker or bool_or(named.has_ground_truth) over (partition by named.subject, named.rule_text)
        as is_scored,
    coalesce(named.given_name, unique_slugs.slug) as rule_group
from named
left join unique_slugs on named.rule_text = unique_slugs.rule_text
