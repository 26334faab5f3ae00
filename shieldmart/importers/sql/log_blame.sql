-- Assigns each unparsable line to an episode, which is then left out. The line often shows its episode's id.
-- If not, it goes to the next episode when that one lacks a step there, and otherwise to the previous one.
with gaps as (
    select *, step - coalesce(lag(step::bigint) over episode, min(step::bigint) over () - 1) > 1 as is_gap
    from places
    window episode as (partition by episode_id order by step)
),
neighbours as (
    select
        problems.*,
        if(later.is_gap or earlier.line is null, later.episode_id, earlier.episode_id) as nearest,
        try(regexp_extract(unparsed, '"run_id"\s*:\s*("(?:[^"\\]|\\.)+")', 1) ->> '$') as own_id,
        nullif(regexp_extract(unparsed, '"seed"\s*:\s*(\d+)\s*,', 1), '') as own_seed
    from problems
    asof left join gaps as earlier on problems.file = earlier.file and problems.line > earlier.line
    asof left join gaps as later on problems.file = later.file and problems.line < later.line
),
blamed as (
    select * replace (
        coalesce(
            episode_id, own_id, if(coalesce(nearest ^@ 'seed', true), 'seed' || own_seed, null), nearest
        ) as episode_id
    )
    from neighbours
)
select
    episode_key(folder_key, episode_id) as episode_key, episode_id, file, line, reason, detail,
    coalesce(blamed.seed, seeds.seed, as_long(own_seed)) as seed
from blamed
left join (select episode_id, min(seed) as seed from places group by all) as seeds using (episode_id)
order by file, line
