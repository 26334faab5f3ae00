"""Declared types. Every value arrives as text and is converted on its own, so none is guessed or coerced."""

from collections.abc import Sequence
from dataclasses import dataclass

import duckdb

# Each macro as_<kind> gives NULL for text that is not of its kind.
MACROS = r"""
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
"""
EXPECTED = {
    **dict.fromkeys(("number", "amount"), "a number without a unit or a thousands separator"),
    "whole": "a whole number",
    "flag": "true/false, 1/0 or yes/no",
    "time": "an ISO 8601 time or Unix seconds",
    "object": "a JSON object",
}


@dataclass(frozen=True)
class Field:
    name: str  # in the records
    kind: str = "text"
    source: str = ""  # what the user's file calls it, where that differs
    is_needed: bool | str = False  # or the SQL condition under which it is

    @property
    def called(self) -> str:
        return self.source or self.name


def connect() -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1})
    connection.execute(f"set timezone = 'UTC'; {MACROS}")
    return connection


def as_grade(text: str) -> str:
    with connect() as connection:
        return str(connection.execute("select as_grade($1)", [text]).fetchall()[0][0])


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def typed(fields: Sequence[Field], texts: str) -> str:
    """SQL that converts these columns of the query `texts`, and adds a row's first `problem` and its
    `detail`. A row that has a `flaw` is malformed, and nothing more is said of it.
    """
    problems = ["when flaw is not null then ('malformed_line', flaw)"]
    for field in fields:
        name, called = f'"{field.name}"', literal(field.called)
        if field.kind in EXPECTED:
            detail = f"{called} || ' is ' || left(raw.{name}, 60) || ', not {EXPECTED[field.kind]}'"
            problems.append(f"when {name} is null and not is_blank(raw.{name}) then ('wrong_type', {detail})")
        if field.is_needed:
            problems.append(
                f"when {name} is null and {field.is_needed} then ('missing_field', {called} || ' is missing')"
            )
    converted = ", ".join(f'as_{field.kind}("{field.name}") as "{field.name}"' for field in fields)
    originals = ", ".join(f'"{field.name}"' for field in fields)
    problem = f"cast(case {' '.join(problems)} end as struct(problem text, detail text))"
    return f"""
        select * exclude (raw, flaw), unnest({problem})
        from (select * replace ({converted}), struct_pack({originals}) as raw from ({texts}))
    """
