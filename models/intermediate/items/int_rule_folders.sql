{#
    A dataset's series has thresholds for each rule if its scores were imported by rule. A series from logs has them if
    it has several rules and only one candidate at every step. With more candidates, the thresholds come from the
    replay, which uses a single pair.
#}
with

folders as (
    select
        series_key,
        folder_key,
        scope,
        case when scope = 'dataset' then judge end as judge,
        bit_xor(fingerprint) as fingerprint
    from {{ ref('int_series_sources') }}
    where rule_group = '(all)'
    group by all
),

named as (
    select distinct
        folder_key,
        judge,
        rule
    from {{ ref('int_rule_cells') }}
),

with_rivals as (
    select distinct folders.series_key from folders
    semi join {{ ref('int_actions') }} as actions on folders.folder_key = actions.folder_key and actions.has_rivals
),

counts as (
    select
        folders.series_key,
        count(distinct named.rule) as rules
    from folders
    inner join named on folders.folder_key = named.folder_key and (folders.judge is not distinct from named.judge)
    anti join with_rivals on folders.series_key = with_rivals.series_key
    group by folders.series_key
)

select
    folders.series_key,
    folders.folder_key,
    folders.judge,
    counts.rules,
    folders.fingerprint
from folders
inner join counts on folders.series_key = counts.series_key
where folders.scope = 'dataset' or counts.rules > 1
