create macro exact_digest(text) as left(sha256(getvariable('key') || text), 32);

-- Normalises before hashing, so a listed text is recognised even if its spaces, line breaks or accent
-- encoding change.
create macro keyed(text) as exact_digest(trim(regexp_replace(nfc_normalize(text), '[\s\pZ]+', ' ', 'g')));

-- A name that is joined on, as `executed` is joined to an action, is replaced by one made from its digest.
create macro erased_name(text) as 'forgotten ' || left(exact_digest(text), 16);
create macro is_erased(text) as regexp_full_match(text, 'forgotten [0-9a-f]{16}');

-- The marts put a cluster in one of two halves by a bit of its name's digest. The new name keeps that bit.
create macro half_of(name) as contains('13579bdf', md5(name)[13]);
create macro erased_cluster(name) as
    [erased_name(n || name) for n in range(64) if half_of(erased_name(n || name)) = half_of(name)][1];

-- Whether this is the generated id of a row that was imported without one.
create macro is_line(owner) as regexp_full_match(owner, 'line \d+');

-- A single word, such as `approve` or `low_confidence`, is a code that metrics group by, so it is not erased.
create macro is_prose(text) as not regexp_full_match(trim(text), '[A-Za-z_]*') and not is_erased(text);

create macro may_quote(reason, detail) as
    reason not in ('missing_field', 'repeated_id', 'repeated_step')
    and not starts_with(detail, 'it is a row of totals')
    and not ends_with(detail, '(forgotten)');

-- A tool call's text has the conversation before it, so the calls of an episode are erased together.
create macro is_call(text) as contains(text, e'\nThe conversation before it:\n');
create macro episode_of(item_id) as regexp_replace(item_id, '#\d+$', '');
