{% from 'erasable.sql' import TABLES, rows %}
-- Lists the `new_erasures` for the items that `forget` was asked about. The views hold all of the subject's folders.
{% macro texts_of(table, columns) %}
    select owner, {{ columns }}, unnest([
        {% for column, (condition, _) in TABLES[table].texts.items() %}
            if({{ condition }}, {{ column }}, null),
        {% endfor %}
    ]) as text
    from {{ rows(table) }}
{% endmacro %}

-- `episode` is the other id by which a text can be asked for.
create view texts as
{% if kind == 'runs' %}
    with times as (select episode_key, step, min(ts) as ts from steps group by all)
    select owner, batch_key, folder_key, episode_id as episode, ts, text
    from (
        {{ texts_of('steps', 'batch_key, folder_key, episode_key, episode_id, step') }}
        union all
        {{ texts_of('candidates', 'batch_key, folder_key, episode_key, episode_id, step') }}
    )
    join times using (episode_key, step);
{% elif kind == 'predictions' %}
    with times as (select folder_key, line, min(ts) as ts, min(cluster) as cluster from predictions group by all)
    select
        owner, batch_key, folder_key, line, ts, text, cluster,
        case
            when is_call(text) and episode_of(owner) = owner then cluster
            when is_call(text) is not false then episode_of(owner)
        end as episode
    from ({{ texts_of('items', 'batch_key, folder_key, line') }})
    left join times using (folder_key, line);
{% else %}
    select *, null::timestamp as ts, if(is_call(text) is false, null, episode_of(owner)) as episode
    from ({{ texts_of(tables[0], 'batch_key, folder_key') }});
{% endif %}

-- A line number selects a row of the current version only. A slice selects rows of the versions that have it.
{% set is_named = "(not is_line(owner) or folder_key = getvariable('current'))" %}
create table found as
select
    folder_key,
    owner,
    episode,
    is_call(text) as is_call,
    keyed(text) as digest,
    true
    {% if has_ids %}
        and {{ is_named }}
    {% endif %}
    {% for slice, _ in slices %}
        and folder_key in (select folder_key from item_slices where slice = {{ slice | literal }})
    {% endfor %} as is_searched,
    true
    {% if has_ids %}
        and {{ is_named }} and (owner in (from ids) or episode in (from ids))
    {% endif %}
    {% if has_before %}
        and coalesce(ts, observed_at) < getvariable('before')
    {% endif %}
    {% for slice, value in slices %}
        and (folder_key, line) in (
            select (folder_key, line) from item_slices where slice = {{ slice | literal }} and value = {{ value | literal }}
        )
    {% endfor %} as is_asked_for
from texts
join (select batch_key, observed_at from manifest) using (batch_key);

create table chosen as
select distinct owner, episode, is_call, digest
from found
where is_asked_for
    or is_call and episode in (select episode from found where is_asked_for and is_call)
    or not (is_searched or is_line(owner)) and owner in (select owner from found where is_asked_for);

-- Without ids, a text that no other row has identifies the item, so it is erased on any line of any file.
create table roaming as
select digest
from found
where is_searched and is_line(owner) {{ 'and false' if not (has_ids or slices) }}
group by digest
having bool_and(is_asked_for is true);

-- Only its id can show which item a corrupt line belongs to.
create table chosen_lines as
select distinct owner, coalesce(item_id, episode_id) as id, keyed(text) as digest
from ({{ texts_of('problems', 'item_id, episode_id') }})
{% if has_ids %}
    where id is null or id in (from ids) or id in (select episode from chosen)
{% endif %};

create table new_erasures as
select {{ kind | literal }} as kind, owner as item_id, digest
from (
    select owner, digest from chosen
    union
    select owner, digest from chosen_lines
    union
    select '(any line)', digest from roaming
)
where digest is not null
union
select {{ kind | literal }}, episode, null
from chosen
where is_call and episode = episode_of(owner)
union
-- A file of labels may hold the items' texts too.
select 'labels', concat('corrupt line ', line), keyed(detail)
from label_problems
where may_quote(reason, detail)
    {% if has_ids %}
        and (item_id is null or item_id in (select owner from chosen))
    {% endif %}
    and folder_key in (select folder_key from labels where subject_name is null or subject_name in (from names))
{% if kind == 'predictions' %}
    union
    -- A cluster may be named by a text. It is renamed in every row, and so stays one cluster.
    select 'predictions', '(cluster)', keyed(cluster)
    from texts
    where owner || coalesce(keyed(text), '') in (select owner || coalesce(digest, '') from chosen)
        and (cluster = trim(text) or regexp_matches(cluster, '[^!-~]'))
        and not (is_erased(cluster) or is_line(cluster))
{% elif kind == 'runs' %}
    union
    -- A label stores its action's name, even if no log has that action.
    select 'labels', owner, keyed(action)
    from {{ rows('labels') }}
    where not is_erased(action)
        and (run_name is null or run_name in (from names))
        and (owner in (select owner from chosen) or episode_id in (from ids) {{ 'and false' if has_before }})
{% endif %};

create view tally as
select
    (select list(distinct owner order by owner) from chosen where digest is not null) as items,
    (select count(*) from new_erasures where item_id ^@ 'corrupt line ') as corrupt_lines,
    (select count(*) from new_erasures where kind = 'labels' and not item_id ^@ 'corrupt line ') as labels,
    (select count(*) > 0 from found where is_asked_for) as has_match,
    (select list(distinct slice order by slice) from item_slices) as slices,
    (select count(distinct folder_key) from found where not is_searched) as unsearched_versions,
    (
        select list(id) from ids
        where id not in (select unnest([owner, coalesce(episode, owner)]) from chosen)
            and id not in (select id from chosen_lines where id is not null)
    ) as unknown_ids,
    {% if kind in ('predictions', 'ratings') %}
        (
            select list(owner order by owner)
            from (select owner from chosen where not is_line(owner) group by owner having count(distinct digest) > 1)
        ) as reused_ids,
        (
            select list(distinct owner order by owner) from found
            where digest != keyed('') and digest in (select digest from chosen)
                and owner || digest not in (select owner || digest from chosen where digest is not null)
                and not (is_line(owner) and digest in (from roaming where digest is not null))
        ) as twins
    {% else %}
        null as reused_ids,
        null as twins
    {% endif %};
