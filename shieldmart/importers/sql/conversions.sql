{% set opening %}(?:\[\s*|\{\s*["'][^"']*["']\s*:\s*)+{% endset %}
{% set empty %}{{ opening }}[\]}\s]+{% endset %}
{% set wrapped %}^{{ opening }}("(?:[^"\\]|\\.)*"|'[^']*'|[^\s,\[\]{}"']+)[\]}\s]+${% endset %}
-- Each macro as_<kind> gives NULL for text that is not of its kind.
set timezone = 'UTC';
-- DuckDB would turn each long IN list into a join, and those joins take longer than reading a small file.
set disabled_optimizers = 'in_clause';

create macro as_id(v) as v;
-- Trimming is slow, so text that starts and ends in a visible ASCII character skips it.
create macro as_text(v) as case
    when unicode(v) between 33 and 126 and unicode(v[-1]) between 33 and 126 then v
    else nullif(trim(v, e' \t\r\n' || chr(160)), '')
end;
-- Shieldmart writes an apostrophe before text that a spreadsheet would run.
create macro as_cell(v) as regexp_replace(v, '^''([-=+@\t\r])', '\1');
create macro as_trimmed_cell(v) as as_text(as_cell(v));
-- `sample` writes a key, `item/DATASET/ID`, that no spreadsheet takes for a number, a date or a formula.
create macro in_key(v, part) as coalesce(
    try(url_decode(nullif(regexp_extract(v, '^\s*item/([\w.~%-]+)/([\w.~%-]+)\s*$', ['dataset', 'id'])[part], ''))),
    as_trimmed_cell(v)
);
create macro as_keyed_dataset(v) as in_key(v, 'dataset');
create macro as_keyed_id(v) as in_key(v, 'id');
-- Labelling tools wrap a value, as in ["yes"] or [{"rating": 3}]. pandas writes the same with single quotes.
create macro unwrapped(v) as case
    when unicode(v) not in (91, 123) then v
    when regexp_full_match(v, {{ empty | literal }}) then ''
    when regexp_full_match(v, {{ wrapped | literal }}) then coalesce(
        try(regexp_extract(v, {{ wrapped | literal }}, 1) ->> '$'), trim(regexp_extract(v, {{ wrapped | literal }}, 1), '''')
    )
    else v
end;
-- In a list such as [{"label": "toxic", "score": 0.9}, …], the entry that has this name. A pipeline may nest it once.
create macro entries_in(items) as try(json_extract(
    case when json_type(items, '$[0]') = 'ARRAY' then json_extract(items, '$[0]') else items end, '$[*]'
));
create macro entry_named(items, wanted) as list_filter(
    entries_in(items),
    lambda e: list_contains(list_transform(json_extract_string(e, '$.*'), lambda v: lower(v)), lower(wanted))
)[1];
-- An entry with no number, or with several, stays whole, and so is set aside as not a number.
create macro numbers_in(entry) as list_filter(
    json_extract(entry, '$.*'), lambda n: json_type(n) in ('DOUBLE', 'BIGINT', 'UBIGINT')
);
create macro only_number(entry) as if(len(numbers_in(entry)) = 1, numbers_in(entry)[1], entry)::text;
create macro as_word(v) as lower(as_text(v));
create macro is_blank(v) as v is null or lower(trim(v)) in ('', 'na', 'n/a', '#n/a', 'null', 'none');
create macro as_keyword(v) as case when not is_blank(v) then as_word(v) end;
create macro as_number(v) as coalesce(
    try_cast(v as double),
    -- Reads a decimal comma. 1,234 could also have a thousands separator, so it is read only in a file of
    -- semicolons.
    case when getvariable('has_decimal_commas') or not regexp_full_match(v, ' *-?[1-9]\d{0,2},\d{3} *')
    then try_cast(replace(trim(v), ',', '.') as double) end
);
-- Unlike a probability, an amount can be in the thousands, so 1.234 is ambiguous in a file with decimal
-- commas.
create macro as_amount(v) as case
    when not (getvariable('has_decimal_commas') and regexp_full_match(v, ' *-?[1-9]\d{0,2}\.\d{3} *'))
    then as_number(v)
end;
create macro as_long(v) as try_cast(regexp_extract(trim(v), '^([+-]?\d+)([.,]0{1,2})?$', 1) as bigint);
create macro as_whole(v) as try_cast(as_long(v) as int);
create macro as_percent(v) as as_number(regexp_replace(v, '\s*%\s*$', ''));
create macro as_probability(v) as case when contains(v, '%') then as_percent(v) / 100 else as_number(v) end;
create macro as_flag(v) as case
    when v = '0' or v = 'false' then false
    when v = '1' then true
    when as_word(v) in ('true', 't', 'yes', 'y', '1', '1.0', '1,0') then true
    when as_word(v) in ('false', 'f', 'no', 'n', '0', '0.0', '0,0') then false
end;
-- A number's size shows its unit. Unix times before 1973 or after 2100 are rejected.
create macro as_time(v) as timezone('UTC', case
    when regexp_matches(v, '^\s*\d{4}[-/]') then try_cast(v as timestamptz)
    when regexp_full_match(trim(v), '(19|20)\d{6}') then try_strptime(trim(v), '%Y%m%d')
    when regexp_full_match(trim(v), '20\d{12}') then try_strptime(trim(v), '%Y%m%d%H%M%S')
    -- A spreadsheet counts days, and 25569 is 1970.
    when as_number(v) between 2e4 and 8e4 then to_timestamp(round((as_number(v) - 25569) * 86400))
    {% for zeros in (0, 3, 6, 9) %}
        when as_number(v) / 1e{{ zeros }} between 1e8 and 4.1e9 then to_timestamp(as_number(v) / 1e{{ zeros }})
    {% endfor %}
end);
-- 1, 1.0 and " 1" are one grade, and so are Pass and pass. "None" is a real grade, such as a severity.
create macro as_grade(v) as case
    when as_word(v) not in ('na', 'n/a', '#n/a', 'null', 'nan')
    then coalesce(printf('%.15g', as_number(v)), as_word(v))
end;
-- A grade for which yes, true and 1 are one value. The letters t, f, y and n may be classes of their own.
create macro as_class(v) as case as_word(v)
    when 'true' then '1' when 'yes' then '1' when 'false' then '0' when 'no' then '0' else as_grade(v)
end;
create macro as_object(v) as case when try(json_type(v)) = 'OBJECT' then v end;

create macro episode_key(folder_key, id) as md5_number_lower(folder_key || '/' || id) >> 1;
