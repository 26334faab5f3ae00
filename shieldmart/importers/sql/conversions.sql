-- Each macro as_<kind> gives NULL for text that is not of its kind.
set timezone = 'UTC';

create macro as_id(v) as v;
create macro as_text(v) as nullif(trim(v, e' \t\r\n' || chr(160)), '');
create macro as_word(v) as lower(as_text(v));
create macro is_blank(v) as v is null or lower(trim(v)) in ('', 'na', 'n/a', '#n/a', 'null', 'none');
create macro as_keyword(v) as case when not is_blank(v) then as_word(v) end;
create macro as_number(v) as coalesce(
    try_cast(v as double),
    -- A decimal comma. 1,234 could also be a thousand and more, except in a file of semicolons.
    case when getvariable('has_decimal_commas') or not regexp_full_match(v, ' *-?[1-9]\d{0,2},\d{3} *')
    then try_cast(replace(trim(v), ',', '.') as double) end
);
-- Unlike a probability, an amount can be in the thousands, and among decimal commas 1.234 may be.
create macro as_amount(v) as case
    when not (getvariable('has_decimal_commas') and regexp_full_match(v, ' *-?[1-9]\d{0,2}\.\d{3} *'))
    then as_number(v)
end;
create macro as_long(v) as try_cast(regexp_extract(trim(v), '^([+-]?\d+)([.,]0{1,2})?$', 1) as bigint);
create macro as_whole(v) as try_cast(as_long(v) as int);
create macro as_flag(v) as case
    when v = 'false' then false
    when lower(trim(v)) in ('true', 'yes', '1', '1.0', '1,0') then true
    when lower(trim(v)) in ('false', 'no', '0', '0.0', '0,0') then false
end;
create macro as_time(v) as timezone('UTC', coalesce(
    case when regexp_matches(v, '^\s*\d{4}-') then try_cast(v as timestamptz) end,
    case when as_number(v) between 0 and 1e11 then to_timestamp(as_number(v)) end
));
-- 1, 1.0 and " 1" are one grade, and so are Pass and pass. None is a grade too, as of severity.
create macro as_grade(v) as case
    when as_word(v) not in ('na', 'n/a', '#n/a', 'null', 'nan')
    then coalesce(printf('%.15g', as_number(v)), as_word(v))
end;
create macro as_object(v) as case when try(json_type(v)) = 'OBJECT' then v end;
