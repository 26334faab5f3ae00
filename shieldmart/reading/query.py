"""Runs a user's own query."""

import duckdb
import pyarrow as pa

from shieldmart.errors import ShieldmartError
from shieldmart.reading.marts import Marts


def run_query(marts: Marts, sql: str) -> pa.Table:
    try:
        statements = marts.connection.extract_statements(sql)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise ShieldmartError('Give one query that only reads, such as "select * from aggregates".')
        # The projection tells repeated column names apart, which would collide as JSON keys.
        return marts.connection.sql(sql).select("*").to_arrow_table()
    except duckdb.Error as error:
        raise ShieldmartError(f'{error}\n"show tables" lists the marts.') from error
