-- Each rejected row of a numbered copy, once. One of nothing but delimiters is a blank line.
select
    regexp_extract(csv_line, '\d+')::bigint as number,
    max(error_type::text) as error,
    bool_or(regexp_matches(csv_line, '.\n+\d')) as has_swallowed_lines
from reject_errors
where not regexp_full_match(csv_line, {{ ('\\s*\\d+[\\s' ~ delimiter ~ ']*') | literal }})
group by number
order by number
